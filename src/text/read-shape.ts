import { closest } from 'fastest-levenshtein';
import { isMap, isNode, isScalar, isSeq } from 'yaml';
import type * as z from 'zod';
import { badInput } from '../errors.ts';
import { fold } from './fold.ts';
import { type LocatedYaml, locateYaml, type YamlOptions } from './parse-yaml.ts';

type Path = readonly PropertyKey[];

const kinds: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, such as [a, b]',
  object: '"key: value" entries',
  record: '"key: value" entries',
};

const oneOf = (values: readonly unknown[]) => `${values.length > 1 ? 'one of ' : ''}${values.join(', ')}`;

function unknownKey(key: string, schema: unknown): string {
  const known = Object.keys((schema as z.ZodObject).shape);
  return `Did you mean "${closest(fold(key), known)}"? The keys here are ${known.join(', ')}.`;
}

function bound(word: string, limit: number | bigint, origin: string): string {
  if (origin === 'array') return `List ${word} ${limit}.`;
  return origin === 'string' ? `Give text of ${word} ${limit} characters.` : `Use ${word} ${limit}.`;
}

/** What to do about an issue. A message that the schema sets itself takes its place. */
function remedy(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys':
      return unknownKey(issue.keys[0] ?? '', issue.inst);
    case 'invalid_type':
      return `Give ${kinds[issue.expected] ?? issue.expected}.`;
    case 'invalid_value':
      return `Use ${oneOf(issue.values)}.`;
    case 'too_small':
      if (issue.origin === 'string' && issue.minimum === 1) return 'Give some text.';
      return bound(issue.inclusive ? 'at least' : 'more than', issue.minimum, issue.origin);
    case 'too_big':
      return bound(issue.inclusive ? 'at most' : 'less than', issue.maximum, issue.origin);
    case 'invalid_union':
      return Array.isArray(issue.options) ? `Use ${oneOf(issue.options)}.` : undefined;
    default:
      return undefined;
  }
}

/** Of a union's branches, the one that the value came nearest to says best what is wrong. */
function narrow(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code === 'invalid_key') return { ...issue, message: issue.issues[0]?.message ?? issue.message };
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return issue;
  const inner = issue.errors.map(pick);
  const nearest = inner.find(({ code, path }) => code !== 'invalid_type' || path.length > 0);
  if (nearest) return { ...nearest, path: [...issue.path, ...nearest.path] };
  return { ...issue, message: [...new Set(inner.map(({ message }) => message))].join(' Or: ') };
}

/** A misspelled key comes first, since it is often why another one is missing. */
function pick(issues: readonly z.core.$ZodIssue[]): z.core.$ZodIssue {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (!issue) throw new Error('A schema failed without an issue.');
  return narrow(issue);
}

/** The line of the deepest part of the path that is written in the file. */
function lineOf({ document, lineAt }: LocatedYaml, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && `${key.value}` === step)
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const mark = pair?.key ?? node;
    if (isNode(mark) && mark.range) offset = mark.range[0];
  }
  return lineAt(offset);
}

const nameOf = (path: Path) =>
  path
    .map((step, at) => (typeof step === 'number' ? `[${step}]` : `${at ? '.' : ''}${String(step)}`))
    .join('');

function fault(path: Path, root: unknown): string {
  const value = path.reduce<unknown>((parent, step) => Reflect.get(Object(parent), step), root);
  const name = nameOf(path) || 'The content';
  if (value === undefined) return `${name} is missing.`;
  if (value === null) return `${name} has no value.`;
  return typeof value === 'object' ? `${name} is not valid.` : `${name} cannot be ${JSON.stringify(value)}.`;
}

/** YAML that fits a schema; an empty text is `{}`. A schema's own messages should say what to do. */
export function readShape<Schema extends z.ZodType>(
  schema: Schema,
  text: string,
  label: string,
  options?: YamlOptions,
): z.output<Schema> {
  const yaml = locateYaml(text, label, options);
  // Compiling a parser for each object pays only over many more files than a process reads.
  const result = schema.safeParse(yaml.value ?? {}, { error: remedy, jitless: true });
  if (result.success) return result.data;

  const issue = pick(result.error.issues);
  const stray = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  const path = [...issue.path, ...stray];
  const named = stray.length > 0 || issue.code === 'invalid_key';
  const cause = named ? `Unknown key "${nameOf(path)}".` : fault(path, yaml.value ?? {});
  throw badInput(`${label}:${lineOf(yaml, path)}: ${cause} ${issue.message}`);
}

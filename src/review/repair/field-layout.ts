import { parse as parseToml } from 'smol-toml';
import { isMap, isNode, isScalar } from 'yaml';
import { badInput } from '../../errors.ts';
import { locateYaml } from '../../text/parse-yaml.ts';
import { type Fields, isFields } from '../draft.ts';
import type { Span } from '../spans.ts';

/** Where a field is written: from its key to the end of its value, without a comment that follows. */
export interface Slot extends Span {
  /** The fields inside it, where each is written on lines of its own. */
  readonly inner?: Slots;
}

export type Slots = Map<string, Slot>;

/** Front matter or metadata, with the place of each field in its text. */
export interface Layout {
  readonly format: 'yaml' | 'toml';
  readonly source: string;
  readonly fields: Fields;
  readonly slots: Slots;
}

function yamlSlots(source: string, node: unknown): Slots | undefined {
  if (!isMap(node) || node.flow) return undefined;
  const slots: Slots = new Map();
  for (const { key, value } of node.items) {
    if (!isScalar(key) || !key.range) continue;
    const [from, keyEnd] = key.range;
    const written = source.slice(from, isNode(value) ? value.range?.[1] : keyEnd);
    slots.set(String(key.source), {
      from,
      to: from + written.trimEnd().length,
      inner: yamlSlots(source, value),
    });
  }
  return slots;
}

function yamlLayout(source: string): Layout {
  const { value, document } = locateYaml(source, 'fields');
  const fields = value ?? {};
  if (!isFields(fields)) throw badInput('This is not a set of fields.');
  return { format: 'yaml', source, fields, slots: yamlSlots(source, document.contents) ?? new Map() };
}

const tomlTokens =
  /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|\n|[^\s"'#[\]{}=]+|\S/gs;

/** Each table header and each `key = value` of valid TOML. */
function tomlStatements(source: string): (Span & { keyEnd?: number })[] {
  const statements: { from: number; to: number; keyEnd?: number }[] = [];
  let depth = 0;
  let current: (typeof statements)[number] | undefined;
  for (const { 0: token, index } of source.matchAll(tomlTokens)) {
    if (token === '\n' && depth === 0) current = undefined;
    if (token === '\n' || token.startsWith('#')) continue;
    if (!current) {
      current = { from: index, to: index };
      statements.push(current);
    }
    current.to = index + token.length;
    if (token === '=') current.keyEnd ??= index;
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
  }
  return statements;
}

/** The keys that lead to the only value in a statement. */
function keysOf(value: unknown): string[] {
  const [only] = isFields(value) ? Object.entries(value) : [];
  return only ? [only[0], ...keysOf(only[1])] : [];
}

function extend(slots: Slots, [key, ...rest]: readonly string[], { from, to }: Span, isTable: boolean): void {
  if (key === undefined) return;
  const known = slots.get(key);
  const fresh = rest.length > 0 || isTable ? new Map() : undefined;
  const inner = known ? known.inner : fresh;
  slots.set(key, { from: known?.from ?? from, to, inner });
  if (inner) extend(inner, rest, { from, to }, isTable);
}

function tomlLayout(source: string): Layout {
  const fields = parseToml(source);
  const slots: Slots = new Map();
  let table: string[] = [];
  for (const statement of tomlStatements(source)) {
    const { from, to, keyEnd } = statement;
    if (keyEnd === undefined) {
      table = keysOf(parseToml(source.slice(from, to)));
      extend(slots, table, statement, !source.startsWith('[[', from));
    } else {
      extend(slots, [...table, ...keysOf(parseToml(`${source.slice(from, keyEnd)}=0`))], statement, false);
    }
  }
  return { format: 'toml', source, fields, slots };
}

/** Undefined for a text that is broken. */
export function layoutOf(source: string, format: Layout['format']): Layout | undefined {
  try {
    return format === 'yaml' ? yamlLayout(source) : tomlLayout(source);
  } catch {
    return undefined;
  }
}

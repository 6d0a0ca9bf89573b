import { parse as parseToml, TomlError } from 'smol-toml';
import { badInput } from '../errors.ts';
import type { Bundle } from '../pipeline/bundle.ts';
import { draftLimit } from '../pipeline/bundle.ts';
import { decode } from '../text/decode.ts';
import { splitFrontMatter } from '../text/front-matter.ts';
import { parseYaml } from '../text/parse-yaml.ts';
import { findSecrets, maskIn } from './find-secrets.ts';
import { oncePer } from './once-per.ts';
import { joint, layersOf, proseOf, snippet } from './prose/layers.ts';

export type Fields = Record<string, unknown>;

export interface Draft {
  readonly name: string;
  /** The whole file, without a byte order mark, with its line ends as saved. */
  readonly text: string;
  /** From the front matter, else the first heading, else the start of the first line. */
  readonly title: string;
  readonly front: Fields;
  readonly frontFormat: 'yaml' | 'toml' | 'none';
  /** The body's offset in `text`. */
  readonly bodyStart: number;
  readonly metaText?: string;
  readonly meta: Fields;
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** `false` and `0` are values; blank text and empty lists are not. */
export function isBlank(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() === '';
  if (Array.isArray(value) || isFields(value)) return Object.values(value).every(isBlank);
  return value === undefined || value === null;
}

/** `post.md` has its metadata in `post.meta.yaml`. */
export const metaNameOf = (name: string): string => `${name.replace(/\.[^./\\]*$/, '')}.meta.yaml`;

function textOf(bytes: Buffer, label: string): string {
  if (bytes.length <= draftLimit.bytes) return decode(bytes, label);
  throw badInput(
    `${label} has ${bytes.length} bytes, over the limit of ${draftLimit.name}. Make it smaller.`,
  );
}

function yamlFields(source: string, label: string, firstLine: number): Fields {
  const value = parseYaml(source, label, { firstLine }) ?? {};
  if (isFields(value)) return value;
  throw badInput(`${label}:${firstLine}: This is not a set of fields. Write one "name: value" on each line.`);
}

function tomlFields(source: string, label: string, firstLine: number): Fields {
  try {
    return parseToml(source);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [cause] = error.message.split('\n');
    throw badInput(`${label}:${firstLine + error.line - 1}: ${cause}. Fix the front matter.`, error);
  }
}

const fieldReaders = { yaml: yamlFields, toml: tomlFields, none: (): Fields => ({}) };

/** A title is shown in lists and notices, so it repeats no secret. */
const safe = (title: string) => maskIn(title, findSecrets(title));

function titleOf(draft: Draft): string {
  const { title } = draft.front;
  const stated = typeof title === 'string' || typeof title === 'number' ? String(title).trim() : '';
  if (stated) return safe(stated);
  const { headings, markup } = layersOf(draft);
  const heading = headings.find(({ from }) => markup[from] !== joint);
  const headline = heading ? plainHeading(draft.text.slice(heading.from, heading.to)) : '';
  if (headline) return safe(headline);
  const line = safe(proseOf(draft).split('\n', 1)[0] || draft.name);
  const characters = [...line.slice(0, 200)];
  return characters.length > 60 ? `${characters.slice(0, 59).join('').trimEnd()}…` : line;
}

/** Unlike in prose, code in a heading is part of the title. */
const plainHeading = (heading: string) => proseOf(snippet(heading.replaceAll('`', ''))).replaceAll('\n', ' ');

type Source = Pick<Bundle, 'name' | 'draft' | 'meta'>;

// The parser takes quadratic time over lists opened inside one another on a line.
const deepList = /^(?:[ \t>]*(?:[-+*]|\d{1,9}[.)])[ \t]){200}/m;

function parse({ name, draft: bytes, meta: metaBytes }: Source, label: string): Draft {
  const text = textOf(bytes, label);
  if (text.trim() === '') throw badInput(`${label} is empty. Write the draft first.`);
  const tooDeep = deepList.exec(text);
  if (tooDeep) {
    const line = text.slice(0, tooDeep.index).split('\n').length;
    throw badInput(`${label}:${line}: Lists are nested past the limit of 200 on one line. Flatten them.`);
  }
  const { format, source, firstLine, bodyStart } = splitFrontMatter(text, label);
  const front = fieldReaders[format](source, label, firstLine);
  const metaText = metaBytes && textOf(metaBytes, metaNameOf(label));
  const meta = metaText ? yamlFields(metaText, metaNameOf(label), 1) : {};
  const draft = { name, text, title: '', front, frontFormat: format, bodyStart, metaText, meta };
  draft.title = titleOf(draft);
  return draft;
}

// Reading a bundle parses its draft to find the images. Whoever asks next gets the same one.
const lastParseOf = oncePer((_: Buffer): { meta?: Buffer; draft?: Draft } => ({}));

export function parseDraft(bundle: Source, label = bundle.name): Draft {
  const last = lastParseOf(bundle.draft);
  if (last.draft?.name !== bundle.name || last.meta !== bundle.meta) {
    last.draft = parse(bundle, label);
    last.meta = bundle.meta;
  }
  return last.draft;
}

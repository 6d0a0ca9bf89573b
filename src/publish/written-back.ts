// What a site's tool writes into an article once it is out: its id and its dates, here called marks.
import { isMap, isScalar, parseDocument } from 'yaml';
import type { Bundle, Essence, Marks } from '../pipeline/bundle.ts';
import { decode } from '../text/decode.ts';
import { splitFrontMatter } from '../text/front-matter.ts';
import { hash, hashOf } from '../text/hash.ts';

const timestamp = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z| ?[+-]\d\d:?\d\d)?)?$/;
const devId = /^\d{1,12}$/;

/** These go out without a review, so each has a shape with no room for words. */
const shapes = { id: /^[\da-f]{20}$/, updated_at: timestamp, published_at: timestamp };
const devShapes = { ...shapes, id: devId, date: timestamp };

/** Qiita CLI spells these out when it saves an article. They mean the same as leaving them out. */
const offByDefault = ['slide', 'ignorePublish', 'agreed_posting_campaign_term'];

/** Nothing for a file that is no article with YAML front matter, the only kind that these tools write. */
function read(bytes: Buffer) {
  try {
    const text = decode(bytes, 'article');
    const front = splitFrontMatter(text, 'article');
    const document = parseDocument(front.source, { logLevel: 'silent' });
    if (front.format !== 'yaml' || document.errors.length > 0 || !isMap(document.contents)) return undefined;
    const fields: Record<string, unknown> = document.toJS();
    const pairs = document.contents.flow ? [] : document.contents.items;
    return { text, front, fields, pairs };
  } catch {
    return undefined;
  }
}

function marksAmong(fields: Record<string, unknown>): Marks {
  // Everywhere but on DEV, a number as the id and the date are the author's.
  const isDev = 'published' in fields && devId.test(String(fields.id));
  const marks = Object.entries(isDev ? devShapes : shapes).flatMap(([name, shape]) => {
    const value = fields[name];
    const fits = (typeof value === 'string' || typeof value === 'number') && shape.test(String(value));
    return fits ? [[name, value]] : [];
  });
  return Object.fromEntries(marks);
}

export const marksIn = (bytes: Buffer): Marks => marksAmong(read(bytes)?.fields ?? {});

/** An article apart from its marks, whichever way a tool has ordered and quoted its fields. */
export function essenceOfFile(bytes: Buffer): Essence {
  const article = read(bytes);
  if (!article) return { rest: hash(bytes), marks: {} };
  const { text, front, fields } = article;
  const marks = marksAmong(fields);
  const stated = Object.entries(fields)
    .filter(([name, value]) => !(name in marks) && value !== null && value !== '')
    .filter(([name, value]) => !(value === false && offByDefault.includes(name)))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const body = text.slice(front.bodyStart).replaceAll('\r\n', '\n').replace(/^\n+/, '').trimEnd();
  return { rest: hashOf(stated, body), marks };
}

export function essenceOf({ draft, meta, images }: Bundle): Essence {
  const { rest, marks } = essenceOfFile(draft);
  const shown = images.map(image => [image.ref, hash(image.bytes)]).sort();
  return { rest: hashOf(rest, meta && hash(meta), shown), marks };
}

/** A tool fills marks in and moves `updated_at` on. Any other new value is a person's change. */
export const isWrittenBack = (before: Essence, after: Essence): boolean =>
  before.rest === after.rest &&
  Object.entries(after.marks).some(([name, value]) => value !== before.marks[name]) &&
  Object.entries(before.marks).every(([name, value]) => name === 'updated_at' || value === after.marks[name]);

/** The draft with the marks that it lacks, and the later `updated_at`. Every other byte stays. */
export const withMarks = (draft: Buffer, marks: Marks): Buffer =>
  Object.entries(marks).reduce((bytes, [name, value]) => withMark(bytes, name, value), draft);

function withMark(draft: Buffer, name: string, value: unknown): Buffer {
  const article = read(draft);
  if (!article || article.pairs.length === 0) return draft;
  const { text, front, fields, pairs } = article;
  const own = fields[name] ?? '';
  const isOutdated = name === 'updated_at' && Date.parse(String(own)) < Date.parse(String(value));
  if (own !== '' && !isOutdated) return draft;
  const line = `${name}: ${JSON.stringify(value)}`;
  const { source, sourceStart } = front;
  const pair = pairs.find(({ key }) => isScalar(key) && key.value === name);
  const from = pair?.key.range[0] ?? source.length;
  const written = source.slice(from, pair?.value?.range[1] ?? pair?.key.range[1]).trimEnd();
  const added = pair ? line : line + (source.endsWith('\r\n') ? '\r\n' : '\n');
  const at = sourceStart + from;
  return Buffer.from(text.slice(0, at) + added + text.slice(at + written.length));
}

/** Why a person must see a draft's marks. A tool takes the id as the article to replace, whoever wrote it there. */
export function markCautions(draft: Buffer, known: Marks): string[] {
  return Object.entries(marksIn(draft)).flatMap(([name, value]) => {
    if (name === 'updated_at' || value === known[name]) return [];
    if (name === 'id')
      return [`It has the id ${value}, so it replaces whichever article has that id on the site.`];
    return name in known ? [`It changes ${name} from ${known[name]} to ${value}.`] : [];
  });
}

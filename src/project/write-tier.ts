import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isMap, isScalar, type ParsedNode, parseDocument, type YAMLMap } from 'yaml';
import { badInput } from '../errors.ts';
import type { Tier } from '../policy/tiers.ts';
import { decode } from '../text/decode.ts';
import { locateYaml } from '../text/parse-yaml.ts';
import { readOptional } from '../text/read-file.ts';
import { paths } from './paths.ts';
import { replaceFile } from './replace-file.ts';

const label = paths.workflow;

const splice = (text: string, from: number, to: number, insert: string) =>
  text.slice(0, from) + insert + text.slice(to);

const pairOf = (node: ParsedNode | null | undefined, name: string) =>
  isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === name) : undefined;

const lineEnding = (text: string) => (text.includes('\r\n') ? '\r\n' : '\n');

function replaceValue(text: string, { range: [from, to] }: ParsedNode, value: string): string {
  // A block scalar's range takes in its last line ending.
  const end = from + text.slice(from, to).trimEnd().length;
  const before = text[from - 1] === ':' ? ' ' : '';
  const after = text[end] === '#' ? ' ' : '';
  return splice(text, from, end, before + value + after);
}

/** Adds lines at the end of a block map, or an entry at the start of a `{ flow }` one. */
function addEntry(text: string, map: YAMLMap.Parsed, lines: readonly string[], flow: string): string {
  const [from] = map.range;
  if (map.flow) return splice(text, from + 1, from + 1, map.items.length > 0 ? `${flow}, ` : flow);
  const indent = ' '.repeat(from - text.lastIndexOf('\n', from) - 1);
  const indented = lines.map(line => indent + line);
  return addLines(text, map.range[1], indented);
}

/** Adds lines at an offset that starts a line, or else after the line that it is in. */
function addLines(text: string, offset: number, lines: readonly string[]): string {
  const ending = lineEnding(text);
  const block = lines.join(ending) + ending;
  const at = text === '' ? 0 : text.indexOf('\n', offset - 1) + 1;
  return at === 0 && text !== '' ? text + ending + block : splice(text, at, at, block);
}

function spliceTier(text: string, top: ParsedNode | null, tier: Tier): string {
  const entry = `autonomy_tier: ${tier}`;
  const section = ['workflow:', `  ${entry}`];
  if (!isMap(top)) return addLines(text, text.length, section);
  const workflow = pairOf(top, 'workflow')?.value;
  if (!workflow) return addEntry(text, top, section, `"workflow": {${entry}}`);
  const current = pairOf(workflow, 'autonomy_tier')?.value;
  if (current) return replaceValue(text, current, tier);
  if (isMap(workflow)) return addEntry(text, workflow, [entry], entry);
  const [from, to] = workflow.range;
  return from === to ? addLines(text, to, [`  ${entry}`]) : text;
}

/** workflow.yaml with the tier set and every other byte as it was. */
export function withTier(bytes: Buffer, tier: Tier): Buffer {
  const text = decode(bytes, label);
  const { value, document } = locateYaml(text, label);
  const changed = spliceTier(text, document.contents, tier);

  // YAML has too many spellings to trust a splice: the result must mean what it did, but for the tier.
  const before = Object(value ?? {});
  const expected = { ...before, workflow: { ...before.workflow, autonomy_tier: tier } };
  const result = parseDocument(changed, { merge: true, logLevel: 'error' });
  if (result.errors.length > 0 || !isDeepStrictEqual(result.toJS(), expected)) {
    throw badInput(
      `${label} is laid out so that the tier cannot be set without changing something else. ` +
        `Write "autonomy_tier: ${tier}" under "workflow:" by hand.`,
    );
  }
  const byteOrderMark = bytes.subarray(0, bytes.length - Buffer.byteLength(text));
  return Buffer.concat([byteOrderMark, Buffer.from(changed)]);
}

export function writeTier(root: string, tier: Tier): void {
  const path = join(root, label);
  const before = readOptional(path, { label }) ?? Buffer.alloc(0);
  const after = withTier(before, tier);
  if (!after.equals(before)) replaceFile(path, after);
}

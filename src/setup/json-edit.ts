// Edits to JSON text that leave every other byte alone. Removing what was appended restores the text.
import { getNodeValue, type Node, parseTree } from 'jsonc-parser';

export type JsonPath = readonly (string | number)[];

const endOf = (node: Node) => node.offset + node.length;

const splice = (text: string, from: number, to: number, insert = '') =>
  text.slice(0, from) + insert + text.slice(to);

function childOf(node: Node | undefined, step: string | number): Node | undefined {
  if (typeof step === 'number') return node?.type === 'array' ? node.children?.[step] : undefined;
  // Of a key that is there twice, the last counts.
  const entries = node?.type === 'object' ? node.children : [];
  return entries?.findLast(entry => entry.children?.[0]?.value === step)?.children?.[1];
}

/** A merge looks up each rule and hook in the same text, which is parsed again only once it has changed. */
let parsed: { readonly text: string; readonly tree: Node | undefined } | undefined;

export function nodeAt(text: string, path: JsonPath): Node | undefined {
  if (parsed?.text !== text) parsed = { text, tree: parseTree(text) };
  return path.reduce(childOf, parsed.tree);
}

export const rawOf = (text: string, node: Node): string => text.slice(node.offset, endOf(node));

/** The parser's own objects have no prototype, and so would equal no other. */
export const valueIn = (node: Node | undefined): unknown =>
  node && JSON.parse(JSON.stringify(getNodeValue(node)));

export const replaceNode = (text: string, node: Node, raw: string): string =>
  splice(text, node.offset, endOf(node), raw);

function indentAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

/** Adds a last item to a list, or with a key a last entry to an object, laid out as its neighbours are. */
export function append(text: string, parent: Node, value: unknown, key?: string): string {
  const ending = text.includes('\r\n') ? '\r\n' : '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const onLine = (indent: string) =>
    `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', ending + indent);
  const last = parent.children?.at(-1);
  if (!last) {
    const indent = indentAt(text, parent.offset);
    return splice(text, parent.offset + 1, endOf(parent) - 1, onLine(indent + unit) + ending + indent);
  }
  const isFlat = !text.slice(parent.offset, last.offset).includes('\n');
  const entry = isFlat ? ` ${label}${JSON.stringify(value)}` : onLine(indentAt(text, last.offset));
  return splice(text, endOf(last), endOf(last), `,${entry}`);
}

/** Removes an item, or a value together with its key. */
export function removeNode(text: string, node: Node): string {
  const entry = node.parent?.type === 'property' ? node.parent : node;
  const parent = entry.parent ?? entry;
  const siblings = parent.children ?? [];
  const at = siblings.indexOf(entry);
  const [before, after] = [siblings[at - 1], siblings[at + 1]];
  if (before) return splice(text, endOf(before), endOf(entry));
  if (after) return splice(text, entry.offset, after.offset);
  return splice(text, parent.offset + 1, endOf(parent) - 1);
}

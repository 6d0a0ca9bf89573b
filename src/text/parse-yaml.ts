import {
  type Document,
  type ErrorCode,
  isMap,
  isScalar,
  LineCounter,
  type Node,
  parseDocument,
  visit,
} from 'yaml';
import { badInput, messageOf } from '../errors.ts';
import { requireLineFeeds } from './line-ends.ts';

export interface YamlOptions {
  /** The line of the file on which the text starts, for YAML inside a larger file. */
  readonly firstLine?: number;
}

export interface LocatedYaml {
  readonly value: unknown;
  readonly document: Document.Parsed;
  /** The file's line for an offset in the text. */
  readonly lineAt: (offset: number) => number;
}

const quoteIt = 'Put the value in quotes.';
const writeOut = 'Write the values out in place of the aliases.';
const fixes: Partial<Record<ErrorCode, string>> = {
  BAD_INDENT: 'Line it up with its neighbours, and close any bracket left open above it.',
  BAD_SCALAR_START: quoteIt,
  BAD_DQ_ESCAPE: 'Use single quotes, or double the backslash.',
  BLOCK_AS_IMPLICIT_KEY: 'Put a value that contains ": " in quotes, and check the indentation.',
  MISSING_CHAR: 'Close every quote and bracket, and write each entry as "key: value".',
  MULTILINE_IMPLICIT_KEY: 'Write each entry as "key: value", with a plain colon and a space.',
  RESOURCE_EXHAUSTION: 'Nest the values less deeply.',
  TAB_AS_INDENT: 'Indent with spaces.',
  UNEXPECTED_TOKEN: 'Check the indentation, and put a value with punctuation in quotes.',
};

type Broken = (offset: number, cause: string, fix: string) => Error;

// Each alias costs a pass over the document.
const aliasLimit = 100;

/** Refuses repeated keys, and aliases that lead nowhere or in a circle. */
function checkNodes(document: Document.Parsed, broken: Broken): void {
  const anchors = new Map<string, Node>();
  let aliases = 0;
  visit(document, {
    Value(_, node) {
      if (node.anchor) anchors.set(node.anchor, node);
      if (!isMap(node)) return;
      const seen = new Set<string>();
      for (const { key } of node.items) {
        if (!isScalar(key) || key.source === '<<') continue;
        const name = String(key.value);
        if (seen.has(name))
          throw broken(key.range?.[0] ?? 0, `"${name}" is given twice`, 'Keep one of them.');
        seen.add(name);
      }
    },
    Alias(_, { source, range }, ancestors) {
      const target = anchors.get(source);
      const offset = range?.[0] ?? 0;
      if (!target) throw broken(offset, `*${source} refers to no anchor`, quoteIt);
      if (ancestors.includes(target))
        throw broken(offset, `*${source} is inside the value it refers to`, writeOut);
      if (++aliases > aliasLimit) throw broken(offset, `The limit is ${aliasLimit} aliases`, writeOut);
    },
  });
}

/** YAML with its syntax tree, for callers that must name a line or change one value in place. */
export function locateYaml(text: string, label: string, { firstLine = 1 }: YamlOptions = {}): LocatedYaml {
  requireLineFeeds(text, label);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    logLevel: 'error',
    // The library's own check takes quadratic time. checkNodes makes the same one.
    uniqueKeys: false,
  });
  // A fault found at the very end belongs to the last line that has text.
  const lineAt = (offset: number) =>
    lineCounter.linePos(Math.min(offset, Math.max(text.trimEnd().length - 1, 0))).line + firstLine - 1;
  const broken: Broken = (offset, cause, fix) =>
    badInput(`${label}:${lineAt(offset)}: This is not valid YAML. ${cause}. ${fix}`);

  const [error] = document.errors;
  if (error?.code === 'MULTIPLE_DOCS') {
    throw broken(error.pos[0], 'A second document starts here', 'Remove the "---" line.');
  }
  if (error) {
    // The library ends some messages with the file's own text, which may be a secret, and errors are logged.
    const cause = error.message.replace(/: ".*"$/s, '');
    throw broken(error.pos[0], cause, fixes[error.code] ?? 'Correct that line.');
  }

  checkNodes(document, broken);
  try {
    return { value: document.toJS({ maxAliasCount: 10 * aliasLimit }), document, lineAt };
  } catch (error) {
    throw broken(0, messageOf(error), writeOut);
  }
}

/** The value of a YAML text: null when it is empty. */
export const parseYaml = (text: string, label: string, options?: YamlOptions): unknown =>
  locateYaml(text, label, options).value;

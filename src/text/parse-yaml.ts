import { type Document, type ErrorCode, LineCounter, type Node, parseDocument, visit } from 'yaml';
import { badInput, messageOf } from '../errors.ts';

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
const fixes: Partial<Record<ErrorCode, string>> = {
  BAD_INDENT: 'Line it up with its neighbours, and close any bracket left open above it.',
  BAD_SCALAR_START: quoteIt,
  BAD_DQ_ESCAPE: 'Use single quotes, or double the backslash.',
  BLOCK_AS_IMPLICIT_KEY: 'Put a value that contains ": " in quotes, and check the indentation.',
  DUPLICATE_KEY: 'Keep one of them.',
  MISSING_CHAR: 'Close every quote and bracket, and write each entry as "key: value".',
  MULTILINE_IMPLICIT_KEY: 'Write each entry as "key: value", with a plain colon and a space.',
  TAB_AS_INDENT: 'Indent with spaces.',
  UNEXPECTED_TOKEN: 'Check the indentation, and put a value with punctuation in quotes.',
};

/** YAML with its syntax tree, for callers that must name a line or change one value in place. */
export function locateYaml(text: string, label: string, { firstLine = 1 }: YamlOptions = {}): LocatedYaml {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' });
  // A fault found at the very end belongs to the last line that has text.
  const lineAt = (offset: number) =>
    lineCounter.linePos(Math.min(offset, Math.max(text.trimEnd().length - 1, 0))).line + firstLine - 1;
  const broken = (offset: number, cause: string, fix: string) =>
    badInput(`${label}:${lineAt(offset)}: This is not valid YAML. ${cause}. ${fix}`);

  const [error] = document.errors;
  if (error?.code === 'MULTIPLE_DOCS') {
    throw broken(error.pos[0], 'A second document starts here', 'Remove the "---" line.');
  }
  if (error) throw broken(error.pos[0], error.message, fixes[error.code] ?? 'Correct that line.');

  const anchors = new Map<string, Node>();
  visit(document, {
    Value(_, node) {
      if (node.anchor) anchors.set(node.anchor, node);
    },
    Alias(_, alias, ancestors) {
      const target = anchors.get(alias.source);
      const offset = alias.range?.[0] ?? 0;
      if (!target) throw broken(offset, `*${alias.source} refers to no anchor`, quoteIt);
      if (ancestors.includes(target)) {
        throw broken(offset, `*${alias.source} is inside the value it refers to`, 'Write the value out.');
      }
    },
  });
  try {
    return { value: document.toJS({ maxAliasCount: 100 }), document, lineAt };
  } catch (error) {
    throw broken(0, messageOf(error), 'Write the values out in place of the aliases.');
  }
}

/** The value of a YAML text: null when it is empty. */
export const parseYaml = (text: string, label: string, options?: YamlOptions): unknown =>
  locateYaml(text, label, options).value;

import { badInput } from '../errors.ts';
import { requireLineFeeds } from './line-ends.ts';

export interface FrontMatter {
  readonly format: 'yaml' | 'toml' | 'none';
  /** The text between the fences, with its last line ending. */
  readonly source: string;
  /** The offset of `source` in the text. */
  readonly sourceStart: number;
  /** The line, counted from 1, on which `source` starts. */
  readonly firstLine: number;
  /** The offset just past the closing fence's line. */
  readonly bodyStart: number;
}

const fences = {
  yaml: { mark: '---', closer: /(?<=\n)(?:---|\.\.\.)[^\S\n]*(?:\n|$)/g },
  toml: { mark: '+++', closer: /(?<=\n)\+\+\+[^\S\n]*(?:\n|$)/g },
} as const;

// `\s` covers a byte order mark too.
const opener = /^(?:\s*\n|\ufeff)?(---|\+\+\+)[^\S\n]*(?:\n|$)/;

/** Where a document's front matter and body are. It parses neither. */
export function splitFrontMatter(text: string, label: string): FrontMatter {
  requireLineFeeds(text, label);
  const opening = opener.exec(text);
  if (!opening) return { format: 'none', source: '', sourceStart: 0, firstLine: 1, bodyStart: 0 };

  const format = opening[1] === fences.yaml.mark ? 'yaml' : 'toml';
  const { mark, closer } = fences[format];
  const sourceStart = opening[0].length;
  const fenceLine = opening[0].trimEnd().split('\n').length;
  closer.lastIndex = sourceStart;
  const closing = closer.exec(text);
  if (!closing) {
    throw badInput(
      `${label}:${fenceLine}: The front matter that starts here is never closed. End it with a "${mark}" line.`,
    );
  }
  const source = text.slice(sourceStart, closing.index);
  return {
    format,
    source,
    sourceStart,
    firstLine: fenceLine + 1,
    bodyStart: closing.index + closing[0].length,
  };
}

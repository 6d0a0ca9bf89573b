// Lines that moai adds to a list such as .gitignore or CODEOWNERS, and takes back.
import type { LineAdditions } from './installed.ts';

/** Appends the lines that are missing. `text` is undefined where there is no file yet. */
export function addLines(
  text: string | undefined,
  lines: readonly string[],
  added: LineAdditions | undefined,
): { text: string | undefined; added: LineAdditions | undefined } {
  const before = text ?? '';
  const present = new Set(before.split(/\r?\n/));
  const missing = lines.filter(line => !present.has(line));
  if (missing.length === 0) return { text, added };
  const ending = before.includes('\r\n') ? '\r\n' : '\n';
  const isOpen = before !== '' && !before.endsWith('\n');
  const was = text === undefined ? 'missing' : isOpen ? 'unterminated' : 'terminated';
  return {
    text: before + (isOpen ? ending : '') + missing.map(line => line + ending).join(''),
    added: { lines: [...new Set([...(added?.lines ?? []), ...missing])], was: added?.was ?? was },
  };
}

export function removeLines(text: string | undefined, { lines, was }: LineAdditions): string | undefined {
  if (text === undefined) return undefined;
  const all = text.split(/(?<=\n)/);
  const isAdded = (line = '') => lines.includes(line.replace(/\r?\n$/, ''));
  const rest = all.filter(line => !isAdded(line)).join('');
  if (was === 'missing' && rest === '') return undefined;
  return was === 'unterminated' && isAdded(all.at(-1)) ? rest.replace(/\r?\n$/, '') : rest;
}

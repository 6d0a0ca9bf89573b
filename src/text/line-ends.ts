import { badInput } from '../errors.ts';

/** With only carriage returns a file is one line, so front matter is missed and a YAML comment hides the rest. */
export function requireLineFeeds(text: string, label: string): void {
  if (text.includes('\n') || !text.trimEnd().includes('\r')) return;
  throw badInput(`${label} ends its lines with a carriage return alone. Save it with LF or CRLF line ends.`);
}

/** Each line with its line end, so that joined they are the text. */
export const wholeLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

import type { Finding } from '../../pipeline/finding.ts';
import { parseFinding } from './parse-finding.ts';

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

const marks = ['""', '“”', '「」', '``'];

function inMarks(quote: string): string {
  const [open, close] = marks.find(pair => ![...pair].some(mark => quote.includes(mark))) ?? '""';
  return `${open}${quote}${close}`;
}

/** One finding on one line. A field or a quote that the message already gives is not said twice. */
export function formatFinding({ item, message, quote, line, field }: Finding): string {
  const implied = parseFinding(item, message);
  const isWhole = implied.message === oneLine(message);
  const words = oneLine(quote ?? '');
  return [
    `[${oneLine(item)
      .replace(/[[［【]/g, '(')
      .replace(/[\]］】]/g, ')')}] `,
    line === undefined ? '' : `line ${line}: `,
    field && !(isWhole && implied.field === field) ? `field: ${field} - ` : '',
    words && !(isWhole && implied.quote === words) ? `${inMarks(words)} - ` : '',
    oneLine(message),
  ].join('');
}

/** The verdict format, as `parseVerdict` reads it. It has no closing line break. */
export const formatVerdict = (result: 'PASS' | 'FAIL', findings: readonly Finding[]): string =>
  [`RESULT: ${result}`, ...findings.map(formatFinding)].join('\n');

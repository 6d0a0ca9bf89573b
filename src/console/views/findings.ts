import type { Finding } from '../../pipeline/finding.ts';
import type { Paragraph } from '../draw/document.ts';
import { type Line, span } from '../draw/line.ts';

export const findingLine = ({ item, message }: Finding, place = ''): Line => [
  span(`[${item}] `, 'bad'),
  span(place, 'faint'),
  span(message),
];

/** Findings in a list, each with the words that it quotes. They are numbered as `moai override` counts them. */
export const findingList = (findings: readonly Finding[], indent = ''): Paragraph[] =>
  findings.flatMap((finding, at) => {
    const lead = span(`${indent}${at + 1}. `, 'faint');
    const quote = { lead: span(' '.repeat(lead.text.length)), line: [span(`"${finding.quote}"`, 'faint')] };
    const line = findingLine(finding, finding.line ? `line ${finding.line}: ` : '');
    const addsQuote = finding.quote && !finding.message.includes(`"${finding.quote}"`);
    return [{ lead, line }, ...(addsQuote ? [quote] : [])];
  });

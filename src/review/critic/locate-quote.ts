import type { Finding } from '../../pipeline/finding.ts';
import { quoteFinder } from '../../text/find-quote.ts';

/** The findings, each with the line on which its quote first stands. A line already given is kept. */
export function locateFindings(text: string, findings: readonly Finding[]): Finding[] {
  const find = quoteFinder(text);
  return findings.map(finding => {
    // The internal metadata is another file, which has no line in the draft.
    if (finding.line !== undefined || !finding.quote || finding.field?.startsWith('meta.')) return finding;
    const [first] = find(finding.quote);
    return first ? { ...finding, line: text.slice(0, first.start).split('\n').length } : finding;
  });
}

import type { Finding } from '../../pipeline/finding.ts';
import { parseFinding } from './parse-finding.ts';

export type Verdict =
  | { readonly result: 'PASS' }
  | { readonly result: 'FAIL'; readonly findings: Finding[] }
  | { readonly result: 'UNREADABLE'; readonly reason: string; readonly saidFail: boolean };

const fenceLine = /^\s*(?:`{3,}|~{3,})\s*[\w-]*\s*$/;
const bullet = /^\s*(?:[-*+]\s+|[•・]\s*|\d+[.)]\s+|#+\s+)?/;
const itemLabel =
  /^[*_`]*[[［【]((?:[^[\]［］【】]|\[[^[\]]*\])*)[\]］】](?!\((?:https?:|[./#]))(?:[*_]+|`(?=[\s:]))?\s*[:：]?/;
const continuation = /^(?:\s|[-* ]*(?:fix|suggest\w*|quote|修正案?|提案|引用)\**[:：])/i;
const failThenFinding = /^[\s*]*result[\s*]*[:：][\s*]*fail[\s*:.-]*(?=\[)/i;

const echo = /\b(?:pass ?(?:[|/]|or) ?(?:result ?: ?)?fail|fail ?(?:[|/]|or) ?(?:result ?: ?)?pass)\b/gi;
const statesPass = /\b(?:result|verdict) ?: ?pass|^pass$/i;
const statesFail = /\bresult ?: ?fail\b/i;
const anyVerdict = /\b(?:result|verdict) ?:/i;

/** A line without what changes nothing: a bullet, bold, code marks, full-width letters, spacing. */
const plain = (line: string): string =>
  line
    .normalize('NFKC')
    .replace(bullet, '')
    .replace(/[*_`\p{Cf}]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

const linesOf = (reply: string): string[] => reply.split(/\r\n|[\n\r\u2028\u2029]/);

/** Whether a reply says FAIL anywhere, in any form. The echoed format does not. */
export function saysFail(reply: string): boolean {
  return linesOf(reply)
    .map(line => plain(line).replace(echo, ''))
    .some(
      line =>
        /\bFAIL(?:ED)?\b|不合格/.test(line) ||
        /(?:^|: ?)fail(?:ed)?\W*$|(?:result|verdict) ?: ?fail/i.test(line),
    );
}

/** Sorts the lines into findings, each with the lines that carry it on, and all the rest. */
function sortLines(lines: readonly string[]) {
  const labelled: { item: string; text: string }[] = [];
  const others: string[] = [];
  let open: { text: string } | undefined;
  for (const line of lines) {
    const verdict = failThenFinding.exec(line)?.[0];
    if (verdict) others.push(plain(verdict));
    const text = line.slice(verdict?.length).replace(bullet, '');
    const label = itemLabel.exec(text);
    const bare = plain(line);
    if (label) {
      labelled.push({ item: label[1]?.trim() ?? '', text: text.slice(label[0].length) });
      open = labelled.at(-1);
    } else if (open && (continuation.test(line) || !open.text.trim()) && bare.search(anyVerdict) !== 0) {
      open.text += ` ${text}`;
    } else {
      others.push(bare);
      open = undefined;
    }
  }
  return { labelled, others };
}

/** Reads a critic's reply. In doubt, it is unreadable, and so never a pass. */
export function parseVerdict(reply: string): Verdict {
  const lines = linesOf(reply).filter(line => plain(line) && !fenceLine.test(line));
  const { labelled, others } = sortLines(lines);
  const saidFail = saysFail(reply);
  const unreadable = (reason: string): Verdict => ({ result: 'UNREADABLE', reason, saidFail });

  if (lines.length === 0) return unreadable('The reply is empty.');
  if (/^result ?: ?pass$/i.test(plain(lines[0] ?? ''))) {
    if (labelled.length > 0) return unreadable('The reply says PASS, but lists findings.');
    const saysMore = saidFail || others.slice(1).some(line => anyVerdict.test(line));
    return saysMore ? unreadable('The reply gives another verdict after PASS.') : { result: 'PASS' };
  }
  if (others.some(line => anyVerdict.test(line) && line.search(echo) >= 0)) {
    return unreadable('The reply repeats the format instead of choosing PASS or FAIL.');
  }
  const passed = others.some(line => statesPass.test(line));
  if (!others.some(line => statesFail.test(line))) {
    return unreadable(passed ? 'PASS is not alone on the first line.' : 'The reply has no RESULT line.');
  }
  if (passed) return unreadable('The reply says both PASS and FAIL.');
  const findings = labelled
    .filter(({ item, text }) => item && text.trim())
    .map(({ item, text }) => parseFinding(item, text));
  return findings.length > 0
    ? { result: 'FAIL', findings }
    : unreadable('The reply says FAIL, but gives no finding.');
}

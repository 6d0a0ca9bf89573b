import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { inOrder, matchesOf, type Span, spanOf } from './spans.ts';

export interface Secret extends Span {
  /** The service or sort: `github`, `privatekey`. */
  readonly kind: string;
  readonly value: string;
}

type Rule = (typeof rules)[number];
type Context = Parameters<Rule['create']>[0];
type SourceCode = Parameters<NonNullable<ReturnType<Rule['create']>['file']>>[0];

/** Secrets that the preset does not know. */
const patterns = {
  aws: /\b(?:AKIA|ASIA)[A-Z2-7\d]{16}\b/g,
  anthropic: /\bsk-ant-[a-z]{3,5}\d\d-[\w-]{40,}/g,
  stripe: /\b[sr]k_live_[A-Za-z\d]{24,}/g,
  google: /\bAIza[\w-]{35}(?![\w-])/g,
  discord: /\bdiscord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/[\w-]{60,}/g,
  privatekey: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\s>]|\\n)+[A-Za-z\d+/]{60,}/g,
};

/** A token as a tutorial writes it. The rules that look at passwords in URLs know their own examples. */
const isExample = (value: string) =>
  !/[@\s]/.test(value) && /x{8}|X{8}|0{12}|EXAMPLE|[-_](?:your|YOUR)[-_]/.test(value);

type Report = { range: [number, number]; message: { data: object } };

/**
 * The rules are called directly, with the little that they use of secretlint's context. Its core keeps a
 * profile of every run for good, and searches all of it on each new one.
 */
function scannerOf(rule: Rule): (content: string) => Secret[] {
  const kind = rule.meta.id.replace('@secretlint/secretlint-rule-', '');
  const reports: Report[] = [];
  const context = {
    createTranslator: () => (_: string, data: object) => ({ data }),
    report: (report: Report) => reports.push(report),
  };
  const { file } = rule.create(context as unknown as Context, {});
  return content => {
    file?.({ content, ext: '.md', filePath: 'draft.md' } as SourceCode);
    return reports.splice(0).map(({ range: [from, to], message }) => {
      const [value = content.slice(from, to)] = Object.values(message.data)
        .map(String)
        .sort((a, b) => b.length - a.length);
      return { kind, value, from, to };
    });
  };
}

// That rule lets a comment in the text hide secrets.
const scanners = rules.filter(({ meta }) => !meta.id.endsWith('filter-comments')).map(scannerOf);

/** The credentials in a text, code and comments included. */
export function findSecrets(text: string): Secret[] {
  // The rules pass over a token that follows a letter, as it does in Japanese text.
  const blanked = text.replace(/[^\t-~]+/g, run => ' '.repeat(run.length));
  // Now a byte holds each character, and patterns search such a string far faster.
  const content = Buffer.from(blanked, 'latin1').toString('latin1');
  const own = Object.entries(patterns).flatMap(([kind, pattern]) =>
    matchesOf(content, pattern).map(match => ({ kind, value: match[0], ...spanOf(match) })),
  );
  return [...scanners.flatMap(scan => scan(content)), ...own]
    .filter(({ value }) => !isExample(value))
    .sort(inOrder)
    .filter(({ from }, at, all) => from >= (all[at - 1]?.to ?? 0));
}

/** Enough to tell which one is meant, where the start is only a service's prefix. */
export const masked = (value: string) => `${/^(?:[a-z]{2,10}[_:-]|AKIA|AIza)/.exec(value)?.[0] ?? ''}****`;

/** A text with these secrets masked, line by line for a key that has several. */
export const maskIn = (text: string, secrets: readonly Secret[]): string =>
  secrets
    .flatMap(({ value }) => value.match(/\S{8,}/g) ?? [])
    .reduce((rest, piece) => rest.replaceAll(piece, masked(piece)), text);

import type { Finding } from '../../pipeline/finding.ts';
import type { Draft } from '../draft.ts';
import { findSecrets, masked, maskIn, type Secret } from '../find-secrets.ts';
import { lineAt, placeOf } from '../locate.ts';
import { oncePer } from '../once-per.ts';
import { within } from '../spans.ts';
import type { Check, Wording } from './fault.ts';

const secretsOf = oncePer(({ text, metaText }: Draft) => ({
  inDraft: findSecrets(text),
  inMeta: metaText ? findSecrets(metaText) : [],
}));

const wording = ({ kind, value }: Secret, where: Wording): Wording => ({
  en: `${where.en} holds what looks like a secret (${kind}: ${masked(value)}). Remove it, and revoke it if it is real.`,
  ja: `${where.ja}に秘密情報らしい文字列があります（${kind}: ${masked(value)}）。削除し、本物なら無効化してください。`,
});

export const secrets: Check = ({ draft }) => {
  const { inDraft, inMeta } = secretsOf(draft);
  return [
    ...inDraft.map(secret => {
      const { quote: _, ...place } = placeOf(draft, secret);
      return { ...wording(secret, { en: 'This line', ja: 'この行' }), ...place };
    }),
    ...inMeta.map(secret => {
      const key = Object.keys(draft.meta).find(each =>
        JSON.stringify(draft.meta[each]).includes(secret.value),
      );
      const fault = wording(secret, { en: 'The internal metadata', ja: '内部メタデータ' });
      return key ? { ...fault, field: `meta.${key}` } : fault;
    }),
  ];
};

/** A text with the draft's secrets masked. */
export function hideSecrets(text: string, draft: Draft): string {
  const { inDraft, inMeta } = secretsOf(draft);
  return maskIn(text, [...inDraft, ...inMeta]);
}

/** Findings are stored, shown and sent on, so no other check may repeat a secret either. */
export function withoutSecrets(findings: Finding[], draft: Draft): Finding[] {
  const lines = secretsOf(draft).inDraft.map(({ from, to }) => ({
    from: lineAt(draft, from),
    to: lineAt(draft, to),
  }));
  const holdsSecret = within(lines);
  return findings.map(({ quote, ...finding }) => {
    const { line = 0, message } = finding;
    // A quote from a secret's line may hold a part of it.
    const isClean = quote && !holdsSecret({ from: line, to: line }) && hideSecrets(quote, draft) === quote;
    return { ...finding, message: hideSecrets(message, draft), ...(isClean && { quote }) };
  });
}

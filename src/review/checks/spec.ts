// The points of a plan audit that need no model.
import { splitSpec } from '../../pipeline/spec-files.ts';
import type { Draft } from '../draft.ts';
import { placeOf, placeOfField } from '../locate.ts';
import { layersOf } from '../prose/layers.ts';
import { spansOf } from '../spans.ts';
import { missingFiles, statedId } from '../spec-shape.ts';
import type { Check, Fault } from './fault.ts';

const files: Check = ({ draft }) =>
  missingFiles(splitSpec(draft.text), draft).map(name => ({
    en: `${name} is missing or empty. Write it under a line "<!-- moai file: ${name} -->".`,
    ja: `${name} がないか、空です。「<!-- moai file: ${name} -->」の行の下に書いてください。`,
  }));

const sameId =
  (id: string): Check =>
  ({ draft }) => {
    const fault = { en: `The id must be ${id}.`, ja: `id は ${id} でなければなりません。` };
    return statedId(draft) === id ? [] : [{ ...fault, ...placeOfField(draft, 'id') }];
  };

interface Requirement {
  /** `REQ-`, or `REQ-AUTH-`. */
  readonly series: string;
  readonly number: number;
  /** A line that only starts with its name may be a mention, as in a table of coverage. */
  readonly form: 'heading' | 'sentence' | 'mention';
}

const opener = /^(?:[\s#>|*_`[+-]|\d{1,3}[.)]\s){0,24}(REQ-(?:[A-Z][A-Z\d]*-)*)(\d{1,4})(?![a-z\d]|[.-]\d)/i;

function formOf(line: string): Requirement['form'] {
  if (line.startsWith('#')) return 'heading';
  return /\bshall\b|ならない/i.test(line) ? 'sentence' : 'mention';
}

function requirementsIn(draft: Draft): Map<string, Requirement[]> {
  const bySeries = new Map<string, Requirement[]>();
  for (const line of (splitSpec(draft.text)['spec.md'] ?? '').normalize('NFKC').split('\n')) {
    const [, name, number] = opener.exec(line) ?? [];
    if (!name) continue;
    const series = name.toUpperCase();
    const listed = bySeries.get(series) ?? [];
    listed.push({ series, number: Number(number), form: formOf(line) });
    bySeries.set(series, listed);
  }
  return bySeries;
}

const nameOf = (series: string, number: number) => series + String(number).padStart(3, '0');

// These findings quote nothing, since renumbering touches every file.
function gapsIn(series: string, listed: readonly Requirement[]): Fault[] {
  // A series that is only mentioned, and not from its start, is another SPEC's.
  if (listed.every(({ form, number }) => form === 'mention' && number > 1)) return [];
  const numbers = [...new Set(listed.map(({ number }) => number))].sort((a, b) => a - b);
  return numbers.flatMap((number, at) => {
    const expected = (numbers[at - 1] ?? 0) + 1;
    const [found, skipped] = [nameOf(series, number), nameOf(series, expected)];
    const en = `There is a ${found} but no ${skipped}. Number the requirements without gaps.`;
    return number > expected
      ? { en, ja: `${found} の前に ${skipped} がありません。連番にしてください。` }
      : [];
  });
}

function repeatsIn(listed: readonly Requirement[]): Fault[] {
  const seen = new Set<string>();
  return listed.flatMap(({ series, number, form }) => {
    const name = nameOf(series, number);
    const isRepeat = form !== 'mention' && seen.has(form + name);
    seen.add(form + name);
    const en = `${name} is stated twice. Give each requirement a number of its own.`;
    return isRepeat ? { en, ja: `${name} が重複しています。要件ごとに別の番号を付けてください。` } : [];
  });
}

const numbering: Check = ({ draft }) => {
  if (/REQ-[A-Z\d]/i.test(draft.text.normalize('NFKC')))
    return [...requirementsIn(draft)].flatMap(([series, listed]) => [
      ...gapsIn(series, listed),
      ...repeatsIn(listed),
    ]);
  return [
    {
      en: 'There is no numbered requirement. State each on a line of its own, from REQ-001.',
      ja: '番号の付いた要件がありません。REQ-001 から、1行に1つずつ書いてください。',
    },
  ];
};

const clarification: Check = ({ draft }) =>
  spansOf(layersOf(draft).uncoded, /[[［]NEEDS[ _-]CLARIFICATION[^\]］\n]{0,200}[\]］]?/gi).map(span => ({
    en: 'A question is still open. Settle it, and remove the mark.',
    ja: '未解決の確認事項があります。結論を書いて、この印を消してください。',
    ...placeOf(draft, span),
  }));

/** A finding's `item` is its check's key here. */
export const specChecks = (id: string): Record<string, Check> => ({
  files,
  id: sameId(id),
  numbering,
  clarification,
});

import { longestSource, postTextOf } from '../../text/post-text.ts';
import type { Draft } from '../draft.ts';
import { countCharacters, countForMastodon, countForX, countWords } from '../prose/count.ts';
import { proseOf } from '../prose/layers.ts';
import type { Checks } from '../rubric-shape.ts';
import type { Check, Fault, Wording } from './fault.ts';
import { isSocial } from './post.ts';

interface Unit extends Wording {
  readonly count: (draft: Draft) => number | Promise<number>;
  /** The service's own limit, for a rubric that sets none. */
  readonly max?: number;
  readonly maxBytes?: number;
  readonly isService?: true;
}

const units: Record<NonNullable<Checks['length']>['unit'], Unit> = {
  x: {
    en: 'characters as X counts them',
    ja: '文字（Xの数え方）',
    max: 280,
    isService: true,
    count: draft => countForX(postTextOf(draft).text),
  },
  bluesky: {
    en: 'characters as Bluesky counts them',
    ja: '文字（Blueskyの数え方）',
    max: 300,
    maxBytes: 3000,
    isService: true,
    count: draft => countCharacters(postTextOf(draft).text),
  },
  mastodon: {
    en: 'characters as Mastodon counts them',
    ja: '文字（Mastodonの数え方）',
    max: 500,
    isService: true,
    count: draft => countForMastodon(postTextOf(draft).text),
  },
  characters: {
    en: 'characters',
    ja: '文字',
    count: draft => countCharacters(proseOf(draft).replaceAll('\n', '')),
  },
  words: { en: 'words', ja: '語', count: draft => countWords(proseOf(draft)) },
};

const tooLong = (count: number, max: number, unit: Wording): Fault => ({
  en: `The text has ${count} ${unit.en}, and the limit is ${max}. Cut ${count - max}.`,
  ja: `本文は${count}${unit.ja}で、上限は${max}です。${count - max}減らしてください。`,
});

const tooShort = (count: number, min: number, unit: Wording): Fault => ({
  en: `The text has ${count} ${unit.en}, and needs at least ${min}. Add ${min - count}.`,
  ja: `本文は${count}${unit.ja}で、下限は${min}です。${min - count}増やしてください。`,
});

type Bounds = Pick<NonNullable<Checks['length']>, 'unit'> & { readonly min?: number; readonly max?: number };

async function lengthFaults(draft: Draft, bounds: Bounds): Promise<Fault[]> {
  const unit = units[bounds.unit];
  const { min = 0, max = unit.max ?? Infinity } = bounds;
  const written = draft.text.length - draft.bodyStart;
  if (unit.isService && written > longestSource) {
    return [tooLong(written, longestSource, { en: 'characters with its markup', ja: '文字（記法を含む）' })];
  }
  const count = await unit.count(draft);
  if (count > max) return [tooLong(count, max, unit)];
  if (count < min) return [tooShort(count, min, unit)];
  if (!unit.maxBytes) return [];
  const bytes = Buffer.byteLength(postTextOf(draft).text);
  return bytes > unit.maxBytes ? [tooLong(bytes, unit.maxBytes, { en: 'bytes', ja: 'バイト' })] : [];
}

/** The rubric's bounds, and the limit of each service that the draft is bound for. */
export const length: Check = async ({ draft, rubric: { checks }, destinations = [] }) => {
  const ofServices = destinations
    .filter(isSocial)
    .map(service => ({ unit: service.to, max: service.to === 'bluesky' ? undefined : service.maxLength }));
  const bounds = checks.length ? [checks.length, ...ofServices] : ofServices;
  return (await Promise.all(bounds.map(each => lengthFaults(draft, each)))).flat();
};

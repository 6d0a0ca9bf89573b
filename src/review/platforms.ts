import type { Wording } from './checks/fault.ts';
import { countCharacters } from './count.ts';
import type { Draft } from './draft.ts';
import { isBlank } from './draft.ts';
import type { Checks } from './rubric-shape.ts';

/** What a value must be. Its wording completes "The site needs FIELD to be ...". */
interface Rule extends Wording {
  readonly holds: (value: unknown) => boolean;
}

export interface Platform {
  readonly site: string;
  readonly formats: readonly Draft['frontFormat'][];
  readonly fields: Readonly<Record<string, Rule>>;
  /** The field and value that keep a post from being shown. */
  readonly draftFlag: { readonly field: string; readonly value: boolean };
  readonly fileName?: Wording & { readonly holds: (draft: Draft) => boolean };
}

const rule = (en: string, ja: string, holds: Rule['holds']): Rule => ({ en, ja, holds });
const optional = (inner: Rule): Rule => ({ ...inner, holds: value => value == null || inner.holds(value) });
const matches = (pattern: RegExp) => (value: unknown) => typeof value === 'string' && pattern.test(value);

const isText = (value: unknown): value is string => typeof value === 'string' && !isBlank(value);
const text = rule('text', '文字列', isText);
const anyText = optional(rule('text', '文字列', value => typeof value === 'string'));
const textUpTo = (max: number, count: (value: string) => number) =>
  rule(
    `text of at most ${max} characters`,
    `${max}字以内の文字列`,
    value => isText(value) && count(value) <= max,
  );
const codePoints = (value: string) => [...value].length;
const flag = rule(
  'true or false, without quotes',
  '引用符なしの true か false',
  value => typeof value === 'boolean',
);
const list = optional(rule('a list, such as [a, b]', '[a, b] の形のリスト', Array.isArray));
const isListOf = (value: unknown, min: number, max: number, item: Rule['holds']) =>
  Array.isArray(value) && value.length >= min && value.length <= max && value.every(item);

/** Date.parse alone would take February 30. */
function isDate(value: unknown): boolean {
  if (value instanceof Date) return true;
  if (typeof value !== 'string') return false;
  const [, year, month, day] =
    /^(\d{4})-(\d\d?)-(\d\d?)(?:$|[T ](?:[01]?\d|2[0-3]):[0-5]\d)/.exec(value) ?? [];
  if (!year) return /[a-z]{3}/i.test(value) && /\d{4}/.test(value) && !Number.isNaN(Date.parse(value));
  return new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCMonth() === Number(month) - 1;
}
const date = optional(rule('a date, such as 2025-01-31', '2025-01-31 の形の日付', isDate));

const zenn: Platform = {
  site: 'Zenn',
  formats: ['yaml'],
  draftFlag: { field: 'published', value: false },
  fileName: {
    en: '12 to 50 of a-z, 0-9, "-" and "_", then ".md"',
    ja: 'a-z、0-9、「-」、「_」の12〜50字に「.md」を付けた形',
    holds: ({ name }) => /^[a-z\d_-]{12,50}\.md$/.test(name),
  },
  fields: {
    // Zenn counts UTF-16 units, so an emoji in a title is two.
    title: textUpTo(70, value => value.length),
    emoji: rule(
      'one emoji',
      '絵文字1つ',
      value => isText(value) && countCharacters(value) === 1 && /\p{ExtPict}|\p{RI}|\u20e3/u.test(value),
    ),
    type: rule('tech or idea', 'tech か idea', matches(/^(?:tech|idea)$/)),
    topics: rule(
      'a list of 1 to 5 topics, each of at most 18 characters, with no spaces or symbols',
      '1〜5個のリスト（各18字以内、記号と空白なし）',
      value => isListOf(value, 1, 5, matches(/^[^ -/:-@[-`{-~]{1,18}$/)),
    ),
    published: flag,
    published_at: optional(
      rule(
        'YYYY-MM-DD or YYYY-MM-DD hh:mm',
        'YYYY-MM-DD か YYYY-MM-DD hh:mm の形',
        value => matches(/^\d{4}-\d\d-\d\d(?: \d\d:\d\d)?$/)(value) && isDate(value),
      ),
    ),
    publication_name: optional(
      rule('2 to 15 of a-z, 0-9 and "_"', 'a-z、0-9、「_」の2〜15字', matches(/^[a-z\d_]{2,15}$/)),
    ),
  },
};

const qiita: Platform = {
  site: 'Qiita',
  formats: ['yaml'],
  draftFlag: { field: 'ignorePublish', value: true },
  fields: {
    title: textUpTo(255, codePoints),
    tags: rule('a list of 1 to 5 tags, with no spaces', '1〜5個のリスト（空白なし）', value =>
      isListOf(value, 1, 5, tag => typeof tag === 'number' || matches(/^\S+$/)(tag)),
    ),
    private: flag,
    slide: optional(flag),
    ignorePublish: optional(flag),
    id: anyText,
    updated_at: anyText,
    organization_url_name: anyText,
  },
};

const devto: Platform = {
  site: 'DEV',
  formats: ['yaml'],
  draftFlag: { field: 'published', value: false },
  fields: {
    title: textUpTo(128, codePoints),
    published: flag,
    tags: optional(
      rule(
        'at most 4 tags, each of at most 30 letters and digits',
        '4個以内（各30字以内、文字と数字のみ）',
        value => {
          const tags = typeof value === 'string' ? value.split(/[,\s]+/).filter(Boolean) : value;
          return isListOf(tags, 0, 4, tag => /^[\p{L}\p{N}]{1,30}$/u.test(String(tag)));
        },
      ),
    ),
    canonical_url: optional(
      rule('an http or https address', 'http か https の URL', matches(/^(?:https?:\/\/\S+)?$/)),
    ),
    date,
  },
};

export const platforms: Record<NonNullable<Checks['platform']>, Platform> = {
  zenn,
  qiita,
  devto,
  hugo: {
    site: 'Hugo',
    formats: ['yaml', 'toml'],
    draftFlag: { field: 'draft', value: true },
    fields: {
      title: text,
      date,
      publishDate: date,
      lastmod: date,
      expiryDate: date,
      draft: optional(flag),
      tags: list,
      categories: list,
      aliases: list,
    },
  },
  astro: {
    site: 'Astro',
    formats: ['yaml', 'toml'],
    draftFlag: { field: 'draft', value: true },
    fields: {
      title: text,
      date,
      pubDate: date,
      publishDate: date,
      updatedDate: date,
      draft: optional(flag),
      tags: list,
    },
  },
  jekyll: {
    site: 'Jekyll',
    formats: ['yaml'],
    draftFlag: { field: 'published', value: false },
    fileName: {
      en: 'YYYY-MM-DD-title.md, unless the front matter has a date or permalink',
      ja: 'YYYY-MM-DD-title.md の形（フロントマターに date か permalink がない場合）',
      holds: ({ name, front }) =>
        /^\d{4}-\d\d?-\d\d?-./.test(name) || 'date' in front || 'permalink' in front,
    },
    fields: { title: text, date, published: optional(flag) },
  },
};

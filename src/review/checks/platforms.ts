import type { Draft } from '../draft.ts';
import { countCharacters } from '../prose/count.ts';
import type { Checks } from '../rubric-shape.ts';
import type { Wording } from './fault.ts';
import {
  codePoints,
  date,
  flag,
  isDate,
  isListOf,
  isText,
  list,
  matches,
  optional,
  type Rule,
  rule,
  text,
  textUpTo,
} from './platform-fields.ts';

export interface Platform {
  readonly site: string;
  readonly formats: readonly Draft['frontFormat'][];
  readonly fields: Readonly<Record<string, Rule>>;
  /** The field and value that keep a post from being shown. */
  readonly draftFlag: { readonly field: string; readonly value: boolean };
  /** `folders` are those that the draft is published into. */
  readonly fileName?: Wording & { readonly holds: (draft: Draft, folders: readonly string[]) => boolean };
}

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

/** Qiita CLI refuses an article that leaves such a field out. */
const textOrNull = rule(
  'present: null, unless Qiita has given it a text value',
  '省略せず null（Qiita が付けた値があればその文字列）',
  value => value === null || typeof value === 'string',
);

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
    slide: flag,
    ignorePublish: optional(flag),
    id: textOrNull,
    updated_at: textOrNull,
    organization_url_name: textOrNull,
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

/** Hugo fails the whole site's build at any other spelling, such as a time without seconds. */
const hugoDateSpellings = [
  /^\d{4}-\d\d-\d\d$/,
  /^\d{4}-\d\d-\d\d[T ]\d\d?:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?$/,
  /^\d{4}-\d\d-\d\d \d\d?:\d\d:\d\d(?:\.\d+)? [+-]\d\d(?::\d\d|\d\d(?: [A-Z]+)?)$/,
  /^\d\d [a-z]{3} \d{4}$/i,
  // With a weekday, as mail and date(1) write it.
  /^(?:mon|tue|wed|thu|fri|sat|sun),? .*\d\d:\d\d:\d\d/i,
];

const hugoDate = optional(
  rule(
    'a date, such as 2025-01-31 or 2025-01-31T09:30:00+09:00',
    '2025-01-31 か 2025-01-31T09:30:00+09:00 の形の日付',
    value =>
      value instanceof Date ||
      value === '' ||
      (isDate(value) && hugoDateSpellings.some(spelling => matches(spelling)(value))),
  ),
);

const hugo: Platform = {
  site: 'Hugo',
  formats: ['yaml', 'toml'],
  draftFlag: { field: 'draft', value: true },
  fields: {
    title: text,
    date: hugoDate,
    publishDate: hugoDate,
    lastmod: hugoDate,
    expiryDate: hugoDate,
    draft: optional(flag),
    tags: list,
    categories: list,
    aliases: list,
  },
};

export const platforms: Record<NonNullable<Checks['platform']>, Platform> = {
  zenn,
  qiita,
  devto,
  hugo,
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
      en: 'YYYY-MM-DD-title.md (outside _posts, a date or permalink in the front matter will do)',
      ja: 'YYYY-MM-DD-title.md の形（_posts 以外では、フロントマターの date か permalink でも可）',
      // In _posts, Jekyll passes over any other name without a word.
      holds: ({ name, front }, folders) =>
        /^\d{4}-\d\d?-\d\d?-./.test(name) ||
        (('date' in front || 'permalink' in front) &&
          !folders.some(folder => folder.split('/').includes('_posts'))),
    },
    fields: { title: text, date, published: optional(flag) },
  },
};

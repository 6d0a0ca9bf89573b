// What a value in front matter must be. platforms.ts makes each site's rules from these.

import { isBlank } from '../draft.ts';
import type { Wording } from './fault.ts';

/** What a value must be. Its wording completes "The site needs FIELD to be ...". */
export interface Rule extends Wording {
  readonly holds: (value: unknown) => boolean;
}

export const rule = (en: string, ja: string, holds: Rule['holds']): Rule => ({ en, ja, holds });
export const optional = (inner: Rule): Rule => ({
  ...inner,
  holds: value => value == null || inner.holds(value),
});
export const matches = (pattern: RegExp) => (value: unknown) =>
  typeof value === 'string' && pattern.test(value);

export const isText = (value: unknown): value is string => typeof value === 'string' && !isBlank(value);
export const text = rule('text', '文字列', isText);
export const textUpTo = (max: number, count: (value: string) => number) =>
  rule(
    `text of at most ${max} characters`,
    `${max}字以内の文字列`,
    value => isText(value) && count(value) <= max,
  );
export const codePoints = (value: string) => [...value].length;
export const flag = rule(
  'true or false, without quotes',
  '引用符なしの true か false',
  value => typeof value === 'boolean',
);
export const list = optional(rule('a list, such as [a, b]', '[a, b] の形のリスト', Array.isArray));
export const isListOf = (value: unknown, min: number, max: number, item: Rule['holds']) =>
  Array.isArray(value) && value.length >= min && value.length <= max && value.every(item);

/** Date.parse alone would take February 30. */
export function isDate(value: unknown): boolean {
  if (value instanceof Date) return true;
  if (typeof value !== 'string') return false;
  const [, year, month, day] =
    /^(\d{4})-(\d\d?)-(\d\d?)(?:$|[T ](?:[01]?\d|2[0-3]):[0-5]\d)/.exec(value) ?? [];
  if (!year) return /[a-z]{3}/i.test(value) && /\d{4}/.test(value) && !Number.isNaN(Date.parse(value));
  return new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCMonth() === Number(month) - 1;
}
export const date = optional(rule('a date, such as 2025-01-31', '2025-01-31 の形の日付', isDate));

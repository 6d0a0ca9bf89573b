import { isDeepStrictEqual } from 'node:util';
import { isBlank, isFields } from '../draft.ts';
import type { FieldChange } from './merge-fields.ts';

/** What was predicted before the result was known. Changing it afterwards would spoil the experiment. */
const preregistered = /hypothes[ie]s|experiment(?!al)|仮説|実験/i;

/** Each site's draft flag, and what the site takes its absence to mean. For `published`, sites differ. */
const draftFlags = new Map([
  ['draft', false],
  ['private', false],
  ['ignorepublish', false],
  ['published', undefined],
]);

/** Whether every value that was there still is. */
function onlyFills(was: unknown, is: unknown): boolean {
  if (isBlank(was)) return true;
  if (!isFields(was) || !isFields(is)) return isDeepStrictEqual(was, is);
  return Object.keys(was).every(key => onlyFills(was[key], is[key]));
}

function keepsPredictions({ path, was, is }: FieldChange): boolean {
  if (path.some(key => preregistered.test(key))) return onlyFills(was, is);
  if (typeof was !== 'object' || was === null) return true;
  const inside = new Map(typeof is === 'object' && is !== null ? Object.entries(is) : []);
  return Object.entries(was).every(([key, value]) =>
    keepsPredictions({ path: [key], was: value, is: inside.get(key) }),
  );
}

function switchOf(value: unknown): boolean | undefined {
  const word = typeof value === 'object' ? '' : String(value);
  if (/^(?:true|yes|on|1)$/i.test(word)) return true;
  return /^(?:false|no|off|0)$/i.test(word) ? false : undefined;
}

function flipsDraftFlag({ path, was, is }: FieldChange): boolean {
  const name = path.join('.').toLowerCase();
  if (!draftFlags.has(name)) return false;
  // `published` holds a date on some sites, which is no flag.
  const state = (value: unknown) => (isBlank(value) ? draftFlags.get(name) : switchOf(value));
  return state(was) !== state(is);
}

const isOpen = ({ path }: FieldChange, open: ReadonlySet<string>) =>
  path.some((_, depth) => open.has(path.slice(0, depth + 1).join('.')));

/** A field inside this one is open, and the fixer had to add or fill its holder to write it. */
const fillsOpen = ({ path, was, is }: FieldChange, open: ReadonlySet<string>) =>
  onlyFills(was, is) && [...open].some(name => name.startsWith(`${path.join('.')}.`));

export const frontMatterRule = (open: ReadonlySet<string>) => (change: FieldChange) =>
  (isOpen(change, open) || fillsOpen(change, open)) && keepsPredictions(change) && !flipsDraftFlag(change);

export const metadataRule = (open: ReadonlySet<string>) => (change: FieldChange) =>
  (isOpen(change, open) || (!isBlank(change.is) && onlyFills(change.was, change.is))) &&
  keepsPredictions(change);

import type { Draft } from '../draft.ts';
import { placeOfField } from '../locate.ts';
import type { Check, CheckInput, Fault } from './fault.ts';
import { type Platform, platforms } from './platforms.ts';

function formatFaults({ frontFormat, text }: Draft, { site, formats }: Platform): Fault[] {
  if (frontFormat === 'none') return [];
  const misplaced = site !== 'Hugo' && site !== 'Astro' && !text.startsWith('---');
  if (formats.includes(frontFormat) && !misplaced) return [];
  return [
    {
      en: `${site} reads only YAML front matter that starts on the first line. Start the file with "---".`,
      ja: `${site} が読むのは1行目から始まる YAML のフロントマターだけです。ファイルを「---」で始めてください。`,
      line: 1,
    },
  ];
}

function nameFaults({ draft, destinations = [] }: CheckInput, { site, fileName }: Platform): Fault[] {
  const folders = destinations.flatMap(destination => ('path' in destination && destination.path) || []);
  if (!fileName || fileName.holds(draft, folders)) return [];
  return [
    {
      en: `${site} needs the file's name to be ${fileName.en}. Rename ${draft.name}.`,
      ja: `${site} ではファイル名を${fileName.ja}にする必要があります。${draft.name} の名前を変えてください。`,
    },
  ];
}

function fieldFaults(draft: Draft, { site, fields, draftFlag }: Platform): Fault[] {
  // Whether a post is ready is a person's word. A finding that named the flag's field would open it to the fixer.
  const placeOf = (field: string) => {
    const { line } = placeOfField(draft, field);
    return { ...(line && { line }), ...(field !== draftFlag.field && { field }) };
  };
  const faults: Fault[] = Object.entries(fields)
    .filter(([field, rule]) => !rule.holds(draft.front[field]))
    .map(([field, rule]) => ({
      en: `${site} needs ${field} to be ${rule.en}.`,
      ja: `${site} では ${field} を${rule.ja}にしてください。`,
      ...placeOf(field),
    }));
  const { field, value } = draftFlag;
  if (draft.front[field] !== value) return faults;
  const marked = {
    en: `${field} is ${value}, so ${site} would not show this post. Change it yourself when the post is ready.`,
    ja: `${field} が ${value} のため、${site} では公開されません。公開してよければ、ご自身で変更してください。`,
  };
  return [...faults, { ...marked, ...placeOf(field) }];
}

export const platform: Check = input => {
  const { draft, rubric } = input;
  if (!rubric.checks.platform) return [];
  const rules = platforms[rubric.checks.platform];
  return [...formatFaults(draft, rules), ...nameFaults(input, rules), ...fieldFaults(draft, rules)];
};

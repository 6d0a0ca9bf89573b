import { type Draft, isBlank, isFields } from '../draft.ts';
import { placeOfField } from '../locate.ts';
import type { Check } from './fault.ts';

const own = (fields: unknown, key: string) =>
  isFields(fields) && Object.hasOwn(fields, key) ? fields[key] : undefined;

function valueAt({ front, meta }: Draft, field: string): unknown {
  const [fields, path] = field.startsWith('meta.') ? [meta, field.slice(5)] : [front, field];
  return own(fields, path) ?? path.split('.').reduce<unknown>(own, fields);
}

const inFrontMatter = { en: 'the front matter', ja: 'フロントマター' };
const inMetadata = { en: 'the .meta.yaml file beside the draft', ja: '原稿の隣の .meta.yaml ファイル' };

export const required: Check = ({ draft, rubric }) =>
  rubric.checks.require
    .filter(field => isBlank(valueAt(draft, field)))
    .map(field => {
      const home = field.startsWith('meta.') ? inMetadata : inFrontMatter;
      return {
        en: `${field} is missing or empty. Fill it in, in ${home.en}.`,
        ja: `${field} がないか、空です。${home.ja}に記入してください。`,
        ...placeOfField(draft, field),
      };
    });

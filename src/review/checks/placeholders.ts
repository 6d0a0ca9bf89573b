import type { Draft, Fields } from '../draft.ts';
import { layersOf } from '../prose/layers.ts';
import { bodyPassage, fieldPassage, type Passage } from '../prose/passages.ts';
import { spansOf } from '../spans.ts';
import type { Check } from './fault.ts';

const marker = '(?:TODO|FIXME|TBD|ＴＯＤＯ|ＴＢＤ)';
const notALink = String.raw`(?![(\[:])`;

// "A TODO app" and "〇〇とは" are ordinary writing, so a marker counts only in the shape of a note to self.
const patterns = [
  String.raw`(?<![\w/.-])${marker}(?:\(\w+\))?[ \t*]{0,3}[:：]`,
  String.raw`(?<![\w/.-])(?:TBD|TKTK)(?![\w/-])`,
  String.raw`${marker}(?<=(?:^[ \t>*-]{0,8}|[:：] )${marker})(?=[ \t*.。]*$)`,
  String.raw`${marker}(?<=(?:<!--|\{/\*) ?${marker})(?!\w)`,
  String.raw`\[(?:${marker}|TK|XXX)(?: [^[\]\n]{0,80})?\]${notALink}|[(（【]${marker}[)）】]`,
  String.raw`\{\{ ?[A-Z][A-Z_]{2,40} ?\}\}`,
  String.raw`(?<!\w)(?:X{2,3}|[〇○]{2}) ?[%％]|(?<!\w)20XX[-/年]`,
  String.raw`[\[【(（](?:要(?:確認|出典|追記|修正)|(?:あと|後)で(?:書く|追記)|ここに[^\]】)）\n]{1,30}(?:挿入|入力|記載|記入|入れる|書く))[\]】)）]`,
].map(source => new RegExp(source, 'gm'));

const phrases = [
  /\blorem ipsum dolor\b/gi,
  /\[(?:insert (?!key\b)[^[\]\n]{1,60}|(?:your|company|author|product) (?:name|company|link|title)|citation needed|placeholder|[^[\]\n]{1,40} goes here|(?:add|link|image|screenshot) [^[\]\n]{0,40}here)\](?![([:])/gi,
  /\]\((?:url|link|todo)?\)/gi, // a link with no address yet
  /contentReference\[oaicite:\d+\]|turn\d+search\d+\b/g, // a chat model's citation marks
];

const textFields = (draft: Draft, fields: Fields, prefix: string): Passage[] =>
  Object.entries(fields).flatMap(([key, value]) =>
    typeof value === 'string' ? [fieldPassage(draft, prefix + key, value)] : [],
  );

const spansIn = (text: string) => [...patterns, ...phrases].flatMap(pattern => spansOf(text, pattern));

export const placeholders: Check = ({ draft }) => {
  // Few fields hold anything like a placeholder, and only those are parsed for code.
  const fields = [...textFields(draft, draft.front, ''), ...textFields(draft, draft.meta, 'meta.')].filter(
    ({ source }) => spansIn(source.text).length > 0,
  );
  return [...fields, bodyPassage(draft)].flatMap(({ source, placeOf }) =>
    spansIn(layersOf(source).uncoded).map(span => ({
      en: 'A placeholder was left in. Write the real text, or remove it.',
      ja: '仮置きの文字列が残っています。本来の内容を書くか、削除してください。',
      ...placeOf(span),
    })),
  );
};

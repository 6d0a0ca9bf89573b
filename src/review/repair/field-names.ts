import type { Finding } from '../../pipeline/finding.ts';
import { fold } from '../../text/fold.ts';

/** A field that the draft has, or that the fixer gave it. */
export interface KnownField {
  readonly home: 'front' | 'meta';
  /** Its keys, joined with dots. */
  readonly path: string;
  readonly isMissing: boolean;
}

/** `named` is beyond doubt. `mentioned` may be about the body as well. */
export type Naming = 'named' | 'mentioned';

/** Fields that a critic calls by a bare word. Others, such as `date` or `author`, are everyday words too. */
const everydayNames = new Map([
  ['title', ['タイトル', '題名']],
  ['description', ['説明文', 'ディスクリプション']],
  ['tags', ['tag', 'タグ']],
  ['topics', ['トピック']],
  ['categories', ['category', 'カテゴリ']],
  ['emoji', ['絵文字']],
  ['slug', ['スラッグ']],
  ['sources', ['source', '出典']],
  ['subtitle', []],
  ['excerpt', []],
  ['hypothesis', ['仮説']],
  ['experiment', ['実験']],
]);

/** A rubric item of this name is as likely to be about the body. */
const alsoInBody = new Set(['sources', 'summary', 'image', 'images', 'layout', 'emoji']);
const aboutFields = /front[ -]?matter|metadata|フロントマター|メタデータ/;

/** The text on either side of each place where a name stands as a whole word. */
function surroundings(message: string, name: string): { before: string; after: string }[] {
  const found = [];
  for (let at = message.indexOf(name); name && at >= 0; at = message.indexOf(name, at + name.length)) {
    const [before, after] = [message.slice(Math.max(at - 12, 0), at), message.substr(at + name.length, 12)];
    if (!/[\w.]$/.test(before) && !/^\.?\w/.test(after)) found.push({ before, after });
  }
  return found;
}

/** The ways in which one finding names a field. */
export function namingBy(finding: Finding): (field: KnownField) => Naming | undefined {
  const [item, message, stated] = [fold(finding.item), fold(finding.message), fold(finding.field ?? '')];
  return ({ home, path, isMissing }) => {
    const name = fold(path);
    const full = home === 'meta' ? `meta.${name}` : name;
    if (stated) return stated === full ? 'named' : undefined;
    if (home === 'meta' && (item === full || surroundings(message, full).length > 0)) return 'named';

    const names = [name, ...(everydayNames.get(name) ?? [])];
    const places = names.flatMap(word => surroundings(message, word));
    const isMarked = places.some(
      ({ before, after }) =>
        (/[`"'「]$/.test(before) && /^[`"'」:]/.test(after)) || /^ ?(?:field|key|フィールド|欄)/.test(after),
    );
    if (isMarked || (places.length > 0 && aboutFields.test(message))) return 'named';

    const isPlainWord = everydayNames.has(name) || isMissing;
    const isSubject = isPlainWord && places.some(({ before }) => /^(?:the |missing:? |no )?$/.test(before));
    if (names.includes(item) || isSubject) return alsoInBody.has(name) ? 'mentioned' : 'named';
    const isMentioned = isPlainWord && places.length > 0 && (home === 'meta' || !finding.quote);
    return isMentioned ? 'mentioned' : undefined;
  };
}

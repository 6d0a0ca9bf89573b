import { placeOf } from '../locate.ts';
import { layersOf } from '../prose/layers.ts';
import { spansOf } from '../spans.ts';
import type { Check } from './fault.ts';

const misread = new RegExp(
  [
    '\ufffd+',
    // UTF-8 read as Windows-1252: accents, punctuation, kana, emoji and the byte order mark.
    'Ã[¡-ª¬-º¼-¿]|Â[\u00a0-ª¬-º]|â€[^\\s\\w]|â€œ|ã[\u0081‚ƒ]|ðŸ|ï»¿|ï¿½',
    // Kana in UTF-8 read as Shift_JIS.
    '[縺繧繝](?:[｡-ﾟ]|.[縺繧繝])',
  ].join('|'),
  'g',
);

// Control characters, direction overrides, and the invisible tag letters outside a flag emoji.
const hidden =
  /(?:[^\P{Cc}\t\n\f\r]|[\u202d\u202e])+|(?<![\u{1f3f4}\u{e0020}-\u{e007f}])[\u{e0020}-\u{e007f}]+|[\u{e0020}-\u{e007f}]{8,}/gu;

const codePointOf = (text: string) => `U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;

export const garbled: Check = ({ draft }) => {
  const { text, bodyStart } = draft;
  // An article about encodings may show garbled text, as code.
  const outsideCode = text.slice(0, bodyStart) + layersOf(draft).uncoded.slice(bodyStart);
  return [
    ...spansOf(outsideCode, misread).map(span => ({
      en: 'This text is garbled: it was once read in the wrong encoding. Restore the characters.',
      ja: '文字化けしています。元の文字に戻してください。',
      ...placeOf(draft, span),
    })),
    ...spansOf(text, hidden).map(span => {
      const code = codePointOf(text.slice(span.from, span.to));
      return {
        en: `There is an invisible control character, ${code}. Remove it.`,
        ja: `見えない制御文字 ${code} があります。削除してください。`,
        ...placeOf(draft, span),
      };
    }),
  ];
};

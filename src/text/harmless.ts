// Control characters but the line feed, direction marks, and characters that draw nothing.
const unsafe =
  /[^\P{Cc}\n]|[\p{Bidi_Control}\u00ad\u200b\u2028\u2029\u2060-\u2064\ufeff\u{e0000}-\u{e007f}]/gu;

function spell(character: string): string {
  if (character === '\t') return '    ';
  const code = character.codePointAt(0) ?? 0;
  if (code < 0x20) return `^${String.fromCharCode(code + 0x40)}`;
  return `<U+${code.toString(16).toUpperCase().padStart(4, '0')}>`;
}

/** Text that a terminal shows and never obeys. What it would have obeyed is spelled out, not dropped. */
export const harmless = (text: string): string => text.replaceAll('\r\n', '\n').replace(unsafe, spell);

/** The same, on one line. */
export const harmlessLine = (text: string): string => harmless(text).replace(/\n+/g, ' ');

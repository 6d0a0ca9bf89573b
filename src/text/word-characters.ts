// A pattern over all of Unicode's letters takes long to compile, so the usual characters are settled without one.

const [unknown, yes, no] = [0, 1, 2];

/** For each code unit, whether it is a letter, a digit or a mark. The rest are filled in as they are met. */
const known = new Uint8Array(0x10000);

const ranges = [
  ['\0', '\x7f', no],
  ['0', '9', yes],
  ['A', 'Z', yes],
  ['a', 'z', yes],
  ['‐', '…', no],
  ['、', '〃', no],
  ['〈', '】', no],
  ['ぁ', 'ゖ', yes],
  ['ァ', 'ヺ', yes],
  ['ー', 'ー', yes],
  ['一', '鿿', yes],
] as const;
for (const [first, last, answer] of ranges) known.fill(answer, first.charCodeAt(0), last.charCodeAt(0) + 1);

function lookUp(codePoint: number): boolean {
  const answer = /[\p{L}\p{N}\p{M}]/u.test(String.fromCodePoint(codePoint));
  known[codePoint] = answer ? yes : no;
  return answer;
}

/** Whether a code point is a letter, a digit or a combining mark, in any script. */
export function isWordCharacter(codePoint: number): boolean {
  const answer = known[codePoint] ?? unknown;
  return answer === unknown ? lookUp(codePoint) : answer === yes;
}

/** Whether a text has a character of a script in which a word may stand right against the next. */
export function isUnspaced(text: string): boolean {
  if (/^[ -~]*$/.test(text)) return false;
  return (
    /[ぁ-ゖァ-ー一-鿿]/.test(text) ||
    /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u.test(text)
  );
}

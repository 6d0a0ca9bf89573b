import { enclosed, type Span } from '../spans.ts';
import { layersOf, type Source } from './layers.ts';

const closers: Record<string, string> = {
  '"': '"',
  "'": "'",
  '“': '”',
  '„': '“',
  '‘': '’',
  '«': '»',
  '「': '」',
  '『': '』',
  '｢': '｣',
  '＂': '＂',
};

// An apostrophe inside a word is no mark, and a blank line ends every quotation.
const marks = /["“”„‘«»「」『』｢｣＂]|(?<!\w)['’]|['’](?!\w)|\n[ \t\r]*\n|$/g;
const quoteElements = /<(blockquote|q)(?=[\s>])|\{(?:%|\{[<%])\s*([\w-]{0,20}quote)\b/gi;

function betweenMarks(prose: string): Span[] {
  const spans: Span[] = [];
  // For each closing mark, where the quotations that await it began.
  const open = new Map<string, number[]>();
  for (const { 0: mark, index } of prose.matchAll(marks)) {
    if (mark.trim() === '') {
      // One that is never closed runs to the end of its paragraph, unless it may be an apostrophe.
      for (const [closer, [from]] of open) {
        if (from !== undefined && closer !== "'") spans.push({ from, to: index });
      }
      open.clear();
      continue;
    }
    const from = open.get(mark)?.pop();
    const closer = closers[mark];
    if (from !== undefined) spans.push({ from, to: index + 1 });
    else if (closer && !(closer === mark && /\w/.test(prose[index - 1] ?? ''))) {
      const starts = open.get(closer) ?? [];
      starts.push(index);
      open.set(closer, starts);
    }
  }
  return spans;
}

/** Someone else's words: block quotes, quoting tags and shortcodes, and text between quotation marks. */
export function quotationsIn(source: Source): Span[] {
  const { blockquotes, markup, prose } = layersOf(source);
  const elements = enclosed(markup, quoteElements, ([, tag, shortcode]) =>
    tag ? `</${tag}>` : String.raw`(?:/|end)${shortcode}\s*[>%]`,
  );
  return [...blockquotes, ...elements, ...betweenMarks(prose)];
}

import { oncePer } from '../once-per.ts';
import { cover, enclosed, type Span, spansOf } from '../spans.ts';
import { parseMarkdown } from './markdown.ts';

/** Stands for markup inside a sentence. It draws nothing, so words are read straight through it. */
export const joint = '\u2060';
/** Stands for what is not prose at all, such as code or a URL. */
const gap = '\ufffc';

export interface Source {
  readonly name: string;
  readonly text: string;
  readonly bodyStart: number;
}

/** A draft's body with parts covered. Each text is as long as the draft's, so offsets carry over. */
export interface Layers {
  /** Without front matter and code. */
  readonly uncoded: string;
  /** Without comments too: all that the site acts on. */
  readonly markup: string;
  /** Only what a reader reads. */
  readonly prose: string;
  readonly blockquotes: readonly Span[];
  readonly headings: readonly Span[];
}

export const urls =
  /<[a-z][a-z\d+.-]+:[^\s<>]*>|(?:\b(?:https?|ftp):\/\/|\bwww\.|\bmailto:)[^\s<>"、。，「」『』（）\ufffc]+/gi;
const value = String.raw`"(?:[^"{]|\{\{[^{}]*\}\}|\{(?!\{))*"|'[^']*'|\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}|[^\s"'<>{]+`;
/** An HTML or JSX tag. */
export const tags = new RegExp(
  String.raw`</?[a-z][\w.:-]*(?:\s+[\w:@.-]+(?:\s*=\s*(?:${value}))?)*\s*/?>`,
  'gi',
);
/** `[label]: target`, but not a footnote. */
export const definitions = /^[ \t>]{0,8}\[([^^[\]\n][^[\]\n]*)\]:[ \t]*(?:\r?\n[ \t]*)?(\S.*)/gm;
/** What stands between a link's square brackets. */
export const linkText = String.raw`((?:[^[\]]|\[[^[\]]*\])*)`;
/** The target that follows a link's text. It may hold spaces, as template tags and Zenn's sizes do. */
export const target = String.raw`\(((?:[^()\n]|\([^()\n]*\))*)\)`;

const codeOpeners =
  /<(pre|code|script|style|kbd|samp)(?=[\s>])|\{%-?\s*(highlight|codeblock)\b|\{\{[<%]\s*(highlight)\b|^\$\$/gim;

function codeCloser([, element, liquid, shortcode]: RegExpExecArray): string {
  if (element) return `</${element}>`;
  if (liquid) return String.raw`\{%-?\s*end${liquid}\s*-?%\}`;
  return shortcode ? String.raw`\{\{[<%]\s*/highlight\s*[>%]\}\}` : String.raw`\$\$`;
}

const commentsIn = (text: string) =>
  enclosed(text, /<!--|\{\/\*/g, ([opener]) => (opener === '<!--' ? '-->' : String.raw`\*/\}`));

const inlineMarkup = [
  new RegExp(String.raw`!?\[(?=${linkText}\][(\[])|\](?:${target}|\[[^[\]^]*\])`, 'g'),
  /\*(?<!\s\*(?=\s)|\d\*(?=\d))|~~/g, // emphasis, but not "2 * 3" or "2*3"
  /\\(?=[!-/:-@[-`{-~])/g, // escapes
];
/** Emphasis, but not snake_case. */
const underscoresIn = (text: string) =>
  text.includes('_') ? spansOf(text, /_(?<![\p{L}\p{N}_]_)_*|_(?<!__)_*(?![\p{L}\p{N}_])/gu) : [];
const inlineTag = /^<\/?(?:a|b|i|u|s|em|strong|span|mark|small|ins|del|wbr)[\s/>]/i;
const modules = /(?<=^|\n\r?\n|\ufffc\r?\n?)(?:import|export)\s.*(?:\r?\n.+)*/g;
const mailAddresses = /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;
const otherMarkup = [
  urls,
  definitions,
  /\{\{[^{}]*\}\}|\{%[^{}]*%\}/g, // template tags and shortcodes
  /\[\^[^[\]\s]+\]:?|\[![A-Z]+\]|^@\[\w+\]|^:{3,}\w*|\{[#:][^{}\n]*\}/gm, // footnotes, alerts, embeds, anchors
  /^[ \t]*\|[ \t:|-]*$|\|/gm, // table rules
];

function peel({ name, text, bodyStart }: Source): Layers {
  const isMdx = /\.mdx$/i.test(name);
  const { code, inline, apart, blockquotes, headings } = parseMarkdown(text, bodyStart, isMdx);
  // Blank lines in place of the front matter, so that the body starts a line and a paragraph.
  const body = '\n'.repeat(bodyStart) + cover(text, code, gap).slice(bodyStart);
  const uncoded = cover(body, enclosed(body, codeOpeners, codeCloser), gap);
  const markup = cover(uncoded, commentsIn(uncoded), joint);
  const elements = spansOf(markup, tags);
  const isInline = ({ from }: Span) => inlineTag.test(markup.slice(from, from + 9));
  // The search for addresses starts again at every word, so it is kept for texts that can hold one.
  const patterns = [
    ...otherMarkup,
    ...(markup.includes('@') ? [mailAddresses] : []),
    ...(isMdx ? [modules] : []),
  ];
  const gaps = patterns.flatMap(pattern => spansOf(markup, pattern));
  const parted = cover(markup, [...apart, ...gaps, ...elements], gap);
  const joints = inlineMarkup.flatMap(pattern => spansOf(markup, pattern));
  const prose = cover(
    parted,
    [...inline, ...joints, ...underscoresIn(markup), ...elements.filter(isInline)],
    joint,
  );
  return { uncoded, markup, prose, blockquotes, headings };
}

/** Parsed once for each draft, however many checks ask. */
export const layersOf = oncePer(peel);

/** A piece of the prose layer as plain text. */
const readable = (prose: string): string =>
  prose
    .replaceAll(joint, '')
    .replace(/[ \t\ufffc]{2,}|[\t\ufffc]/g, ' ')
    .replace(/ ?(?:\r\n?|\n) ?/g, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();

/** The body as a reader reads it: no code, URLs or markup. */
export const proseOf = oncePer((draft: Source): string => readable(layersOf(draft).prose));

/** A title or the like, to be read as a body is. */
export const snippet = (text: string): Source => ({ name: '', text, bodyStart: 0 });

import { type InlineParser, type LeafBlockParser, parser } from '@lezer/markdown';
import type { Span } from '../spans.ts';

/** What only a Markdown parser can tell about a body. */
export interface Structure {
  readonly code: Span[];
  /** Markup inside a sentence, which does not part the letters on either side of it. */
  readonly inline: Span[];
  /** Markup and link targets, which do. */
  readonly apart: Span[];
  readonly blockquotes: Span[];
  readonly headings: Span[];
}

const kinds: Record<string, keyof Structure> = {
  FencedCode: 'code',
  CodeBlock: 'code',
  InlineCode: 'code',
  QuoteMark: 'inline',
  HeaderMark: 'apart',
  ListMark: 'apart',
  HorizontalRule: 'apart',
  Blockquote: 'blockquotes',
};

const codeOrEscape = /[`\\]/g;

/** Jumps over text that cannot open code. Left to itself, the parser tries every rule at every character. */
const skipText: InlineParser = {
  name: 'SkipText',
  before: 'Escape',
  parse({ text, offset, end }, _, at) {
    codeOrEscape.lastIndex = at - offset;
    const next = codeOrEscape.test(text) ? offset + codeOrEscape.lastIndex - 1 : end;
    return next > at ? next : -1;
  },
};

/** Makes no node for a paragraph that can hold neither code nor a quote's marks. Most are such. */
const skipParagraph: LeafBlockParser = {
  nextLine: () => false,
  finish: (context, { content }) => !(context.depth === 1 ? /`/ : /[`\n]/).test(content),
};

// Sites read Markdown inside HTML and JSX, so tags are left as text here and found later. So are links and
// emphasis: templates put spaces in link targets, and the parser takes quadratic time over many in one paragraph.
const markdown = parser.configure({
  remove: [
    'HTMLBlock',
    'HTMLTag',
    'LinkReference',
    'Link',
    'Image',
    'LinkEnd',
    'Emphasis',
    'Entity',
    'HardBreak',
  ],
  parseInline: [skipText],
  parseBlock: [{ name: 'SkipParagraph', leaf: () => skipParagraph }],
});
const mdx = markdown.configure({ remove: ['IndentedCode'] });

export function parseMarkdown(text: string, bodyStart: number, isMdx: boolean): Structure {
  const structure: Structure = { code: [], inline: [], apart: [], blockquotes: [], headings: [] };
  // The parser knows only line feeds. A carriage return before one is read as a trailing space.
  const body = text.slice(bodyStart).replace(/\r(\n?)/g, (_, feed) => (feed ? ' \n' : '\n'));
  (isMdx ? mdx : markdown).parse(body).iterate({
    enter({ name, from, to }) {
      const kind = kinds[name] ?? (name.includes('Heading') ? 'headings' : undefined);
      if (kind) structure[kind].push({ from: bodyStart + from, to: bodyStart + to });
      return kind !== 'code';
    },
  });
  return structure;
}

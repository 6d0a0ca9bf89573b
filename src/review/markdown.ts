import { parser, Strikethrough } from '@lezer/markdown';
import type { Span } from './spans.ts';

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
  EmphasisMark: 'inline',
  StrikethroughMark: 'inline',
  QuoteMark: 'inline',
  LinkMark: 'inline',
  LinkLabel: 'inline',
  HeaderMark: 'apart',
  ListMark: 'apart',
  HorizontalRule: 'apart',
  Autolink: 'apart',
  Blockquote: 'blockquotes',
};

// Sites read Markdown inside HTML and JSX, so tags are left as text here and found later. So are link
// definitions, whose form footnotes share.
const markdown = parser.configure([Strikethrough, { remove: ['HTMLBlock', 'HTMLTag', 'LinkReference'] }]);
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

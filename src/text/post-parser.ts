import { type MarkdownConfig, parser, Strikethrough } from '@lezer/markdown';
import { findLinks } from './find-links.ts';

/** A mention, a tag or a product such as 2*3*4, whose `_` and `*` are not emphasis. */
const literal = /^(?:[@#][\p{L}\p{N}_]+|\d+(?:\*\d+)+)/u;
const starts = /[hH@#\d]/;

const verbatim: MarkdownConfig = {
  defineNodes: ['Verbatim'],
  parseInline: [
    {
      name: 'Verbatim',
      parse(context, next, at) {
        if (!starts.test(String.fromCharCode(next))) return -1;
        const rest = context.slice(at, context.end);
        const found = /^https?:\/\//i.test(rest)
          ? findLinks(rest)[0]
          : { from: 0, text: literal.exec(rest)?.[0] };
        if (found?.from !== 0 || !found.text) return -1;
        return context.addElement(context.elt('Verbatim', at, at + found.text.length));
      },
    },
  ],
};

/** Markdown as people write it in a post: an indent is not code, and HTML does not end Markdown. */
export const parsePost = (body: string) =>
  parser.configure([Strikethrough, verbatim, { remove: ['IndentedCode', 'HTMLBlock'] }]).parse(body).topNode;

export type Node = ReturnType<typeof parsePost>;

// A draft's body as plain text, for services that show Markdown raw.
import { fold } from './fold.ts';
import { destination, localPath } from './link-target.ts';
import { type Node, parsePost } from './post-parser.ts';

/** The parser is slow on a long paragraph. A longer body is left as it is, and fails the length check. */
export const longestSource = 30_000;

interface Page {
  readonly body: string;
  readonly targets: ReadonlyMap<string, string>;
  readonly shown: { ref: string; alt: string }[];
  readonly localLinks: string[];
  readonly openLinks: string[];
}

const sourceOf = ({ from, to }: Node, { body }: Page) => body.slice(from, to);

/** CommonMark does not see the emphasis in **「重要」**です, and its writer does. */
const unbolded = (text: string) => text.replace(/\*\*([^\s*](?:[^*\n]*[^\s*])?)\*\*/g, '$1');

function inside(node: Node, page: Page, from = node.from, to = node.to): string {
  let text = '';
  let done = from;
  for (let child = node.firstChild; child && child.to <= to; child = child.nextSibling) {
    if (child.from < done) continue;
    text += unbolded(page.body.slice(done, child.from)) + (renderers[child.name] ?? inside)(child, page);
    done = child.to + Number(child.name === 'QuoteMark' && page.body[child.to] === ' ');
  }
  return text + unbolded(page.body.slice(done, to));
}

function link(label: string, target: string, page: Page): string {
  const address = target.replace(/^mailto:/i, '').replaceAll(' ', '%20');
  if (!/^(?:https?:\/\/|mailto:)/i.test(target)) page.localLinks.push(target);
  return label === '' || label === address ? address : `${label} (${address})`;
}

/** An image that is not a local file was never reviewed, so it is linked and not attached. */
function image(alt: string, target: string, page: Page): string {
  const ref = localPath(target);
  if (!ref) return link(alt, target, page);
  page.shown.push({ ref, alt });
  return '';
}

const bracketed = (render: typeof link) => (node: Node, page: Page) => {
  const [open, close, parenthesis] = node.getChildren('LinkMark');
  if (!open || !close) return sourceOf(node, page);
  const label = inside(node, page, open.to, close.from);
  const name = page.body.slice(close.to + 1, node.to - 1) || page.body.slice(open.to, close.from);
  const target = parenthesis ? name : page.targets.get(fold(name));
  if (target !== undefined) return render(label.trim(), destination(target), page);
  return sourceOf(open, page) + label + page.body.slice(close.from, node.to);
};

const entities = new Map(
  Object.entries({
    amp: '&',
    lt: '<',
    gt: '>',
    quot: '"',
    apos: "'",
    nbsp: '\u00a0',
    copy: '©',
    mdash: '—',
    ndash: '–',
    hellip: '…',
  }),
);

const unescaped = (text: string) =>
  text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w+));/gi, (whole, code?: string, name = '') => {
    if (code) return String.fromCodePoint(Number(`0${code}`));
    return entities.get(name) ?? whole;
  });

function attribute(tag: string, name: string): string {
  const [, double, single, bare] =
    new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)'|([^\\s>]+))`, 'i').exec(tag) ?? [];
  return unescaped(double ?? single ?? bare ?? '');
}

/** Only what is surely HTML goes: the <T> of Vec<T> is text. */
function html(node: Node, page: Page): string {
  const tag = sourceOf(node, page);
  if (/^<img\s/i.test(tag)) return image(attribute(tag, 'alt'), attribute(tag, 'src'), page);
  if (/^<br\b/i.test(tag)) return page.body[node.to] === '\n' ? '' : '\n';
  if (/^<a\s/i.test(tag)) page.openLinks.push(attribute(tag, 'href'));
  const target = /^<\/a>/i.test(tag) && page.openLinks.pop();
  if (target) return ` (${link('', target, page)})`;
  return /^<\/?(?:[abipsu]|em|strong|del|code|kbd|span|div|small|sub|sup|mark)[\s/>]/.test(tag) ? '' : tag;
}

/** A footnote of one word, as any in Japanese is, parses as a link's definition. */
const isFootnote = (definition: string) => /^\[\^[^\]]*\]:(?!\s*<?https?:)/i.test(definition);

const nothing = () => '';
const trimmed = (node: Node, page: Page) => inside(node, page).trim();

const renderers: Record<string, (node: Node, page: Page) => string> = {
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map(level => [`ATXHeading${level}`, trimmed])),
  SetextHeading1: trimmed,
  SetextHeading2: trimmed,
  HeaderMark: nothing,
  EmphasisMark: nothing,
  StrikethroughMark: nothing,
  QuoteMark: nothing,
  HorizontalRule: nothing,
  LinkReference: (node, page) => (isFootnote(sourceOf(node, page)) ? sourceOf(node, page) : ''),
  // Without the stroke, withdrawn words would read as meant.
  Strikethrough: (node, page) => inside(node, page).replace(/\S/gu, '$&\u0336'),
  // The stars of a face such as (*^_^*) are part of it.
  Emphasis: (node, page) =>
    /^\*[\^´'ﾟ゜≧>・]/.test(sourceOf(node, page)) ? sourceOf(node, page) : inside(node, page),
  Blockquote: (node, page) => `“${trimmed(node, page)}”`,
  ListMark: (node, page) => sourceOf(node, page).replace(/^[-+*]$/, '•'),
  FencedCode: (node, page) =>
    node
      .getChildren('CodeText')
      .map(line => sourceOf(line, page))
      .join(''),
  InlineCode: (node, page) => sourceOf(node, page).replace(/^`+ ?| ?`+$/g, ''),
  Escape: (node, page) => sourceOf(node, page).slice(1),
  Entity: (node, page) => unescaped(sourceOf(node, page)),
  HardBreak: () => '\n',
  Verbatim: sourceOf,
  Autolink: (node, page) => sourceOf(node, page).slice(1, -1),
  HTMLTag: html,
  Link: bracketed(link),
  Image: bracketed(image),
};

const withoutComments = (body: string) =>
  body.replace(/(?<!`)(`{3,})[\s\S]*?\1|`[^`\n]+`|<!--[\s\S]*?-->/g, found =>
    found.startsWith('`') ? found : '',
  );

function targetsOf(top: Node, body: string) {
  const definitions = top.getChildren('LinkReference').flatMap(node => {
    const [label, url] = [node.getChild('LinkLabel'), node.getChild('URL')];
    return label && url && !isFootnote(body.slice(node.from, node.to))
      ? [[fold(body.slice(label.from + 1, label.to - 1)), body.slice(url.from, url.to)] as const]
      : [];
  });
  return new Map(definitions.reverse());
}

/** What is posted, and so what is counted. */
export function postTextOf({ text, bodyStart }: { readonly text: string; readonly bodyStart: number }) {
  const source = text.slice(bodyStart).replace(/\r\n?/g, '\n').trim();
  if (source.length > longestSource) return { text: source, shown: [], localLinks: [] };
  const body = withoutComments(source);
  const top = parsePost(body);
  const page: Page = { body, targets: targetsOf(top, body), shown: [], localLinks: [], openLinks: [] };
  const lines = inside(top, page)
    .split('\n')
    .map(line => line.trimEnd());
  const plain = lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  return { text: plain, shown: page.shown, localLinks: page.localLinks };
}

import { definitions, target, urls } from '../prose/layers.ts';
import { type Figure, figuresIn } from './figures.ts';

const inlineLinks = new RegExp(String.raw`\]${target}`, 'g');
const attributes = /\b(?:href|src)\s*=\s*\{?["']([^"'\n]*)["']/gi;
const numbering =
  /^[ \t>#*-]{0,16}(?:\(?\d{1,3}(?:\)|[.、](?!\d))|(?:step|手順|ステップ) ?\d{1,3})|\[\^[^[\]\s]+\]|&#\w+;/gim;

/** An address without the sentence or the markup that follows it. */
function trimmed(url: string): string {
  const [address = ''] = url.split(/\]\(|[`|]|(?<=[\w/])[ぁ-ん]/);
  const pairs = address.split('(').length - 1;
  return address
    .split(')', pairs + 1)
    .join(')')
    .replace(/[.,;:!?*_~'\]！？]{1,8}$/, '');
}

/** The links in a text, and the text without them. */
function takeLinks(text: string): { links: string[]; rest: string } {
  const links: string[] = [];
  const take = (destination: string, after = '') => {
    const [address = '', ...title] = destination.trim().split(/\s+/);
    links.push(address.replace(/^<|>$/g, ''));
    return ` ${title.join(' ')}${after}`;
  };
  const rest = text
    .replace(inlineLinks, (_, destination) => take(destination))
    .replace(definitions, (_, _label, destination) => take(destination))
    .replace(attributes, (_, destination) => take(destination))
    .replace(urls, url => take(trimmed(url), url.slice(trimmed(url).length)));
  // A link to a heading leads nowhere new.
  return { links: links.filter(link => link !== '' && !link.startsWith('#')), rest };
}

const linkKey = (link: string) =>
  link.replace(/^[a-z]+:\/\/[^/]*/i, origin => origin.toLowerCase()).replace(/\/$/, '');

function claimsIn(text: string): { links: string[]; figures: Figure[] } {
  // Circled numbers are list marks, which folding would turn into digits.
  const { links, rest } = takeLinks(text.replace(/[①-⒛]/g, ' '));
  const unnumbered = rest.normalize('NFKC').replace(numbering, ' ').replaceAll('*', '');
  return { links, figures: figuresIn(unnumbered) };
}

/** The links and figures that a repair added, and that neither the earlier draft nor the facts hold. */
export function riskyAdditions(before: string, after: string, facts: string): string[] {
  const known = claimsIn(`${before}\n\n${facts}`);
  const links = new Set(known.links.map(linkKey));
  // "10 minutes" vouches for a bare 10, but not for "10x".
  const figures = new Set(known.figures.flatMap(({ value, unit }) => [`${value} `, `${value} ${unit}`]));
  const now = claimsIn(after);
  const addedFigures = now.figures.filter(
    ({ value, unit, isCertain }) => isCertain && !figures.has(`${value} ${unit}`),
  );
  const addedLinks = now.links.filter(link => !links.has(linkKey(link)));
  return [...new Set([...addedLinks, ...addedFigures.map(({ written }) => written)])];
}

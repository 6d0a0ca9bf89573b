import { fold } from '../text/fold.ts';
import { destination, localPath } from '../text/link-target.ts';
import { type Draft, isFields } from './draft.ts';
import { type Place, placeOf, placeOfField } from './locate.ts';
import { oncePer } from './once-per.ts';
import { definitions, layersOf, linkText, tags, target } from './prose/layers.ts';
import { matchesOf, spanOf } from './spans.ts';

/** A local image that a draft asks for. */
export interface ImageRef {
  /** Decoded, and without a query or fragment. */
  readonly ref: string;
  /** A cover named in the front matter, which themes also look for from the site's root. */
  readonly isCover: boolean;
  readonly place: () => Place;
}

export const imageFile = /\.(?:a?png|jpe?g|jfif|gif|webp|avif|svg|bmp|ico|tiff?|heic|jxl)$/i;

const markdownImages = new RegExp(String.raw`(?<!\\)!\[${linkText}\](?:${target}|\[([^[\]]*)\])?`, 'g');
const sourceAttribute =
  /\s(?:src|poster)\s*=\s*(?:\{\s*(?:require\(|useBaseUrl\()?\s*)?(?:"((?:\{\{[^{}]*\}\}|[^"])*)"|'([^']*)'|([^\s"'<>{]+))/i;
const figures = /\{\{[<%]\s*(?:figure|img|image)\s[^{}]*\}\}/g;
const importsAndAssetTags = /^import\s+\w+\s+from\s+["']([^"'\n]+)["']|\{%\s*asset_img\s+["']?([^\s"'{}]+)/gm;

function* markdownTargets(markup: string) {
  const defined = new Map<string, string>();
  for (const [, label = '', written = ''] of matchesOf(markup, definitions)) {
    if (!defined.has(fold(label))) defined.set(fold(label), written);
  }
  for (const match of matchesOf(markup, markdownImages)) {
    const [, text = '', inline, label] = match;
    const written = inline ?? defined.get(fold(label || text));
    if (written) yield { written: destination(written), match };
  }
}

function* tagTargets(markup: string) {
  const elements = matchesOf(markup, tags).filter(([tag]) => /^<(?:img|image|picture|figure)\s/i.test(tag));
  for (const match of [...elements, ...matchesOf(markup, figures)]) {
    const [, double, single, bare] = sourceAttribute.exec(match[0]) ?? [];
    const written = double ?? single ?? bare;
    if (written) yield { written, match };
  }
  for (const match of matchesOf(markup, importsAndAssetTags)) {
    const written = match[1] ?? match[2] ?? '';
    if (imageFile.test(written.replace(/\?.*/, ''))) yield { written, match };
  }
}

const coverField = /image|img|cover|hero|thumb|banner|feature|teaser|eyecatch|^ogp?$/i;

/** The image files named under a cover field, at any depth. */
function coversIn(value: unknown, isCover: boolean): string[] {
  if (typeof value === 'string') return isCover && imageFile.test(localPath(value) ?? '') ? [value] : [];
  if (Array.isArray(value)) return value.flatMap(each => coversIn(each, isCover));
  if (!isFields(value)) return [];
  return Object.entries(value).flatMap(([key, each]) =>
    /^(?:alt|caption|title)$/i.test(key) ? [] : coversIn(each, isCover || coverField.test(key)),
  );
}

export const imageRefsOf = oncePer((draft: Draft): ImageRef[] => {
  const { markup } = layersOf(draft);
  const covers = Object.entries(draft.front).flatMap(([field, value]) =>
    coversIn(value, coverField.test(field)).map(written => ({
      written,
      isCover: true,
      place: () => ({ quote: written, ...placeOfField(draft, field) }),
    })),
  );
  const shown = [...markdownTargets(markup), ...tagTargets(markup)].map(({ written, match }) => ({
    written,
    isCover: false,
    place: () => placeOf(draft, spanOf(match)),
  }));
  return [...covers, ...shown].flatMap(({ written, ...rest }) => {
    const ref = localPath(written);
    return ref ? [{ ref, ...rest }] : [];
  });
});

// Where a site wants an article and its images, as paths in its repository.
import { posix } from 'node:path';
import type { Bundle, Image } from '../pipeline/bundle.ts';
import type { Placed } from './folder-layout.ts';

const { dirname, join, parse } = posix;

interface Site {
  readonly name: string;
  /** The folder that it serves from `/`. */
  readonly served: string;
  /** Where it wants an image that a draft names from its own place. Undefined if it shows no such image. */
  readonly beside: (draft: string, ref: string) => string | undefined;
}

const nextTo = (draft: string, ref: string) => join(dirname(draft), ref);

/** Hugo serves `post.md` as `post/`, which is where a browser then looks for the image. */
const underPage = (draft: string, ref: string) =>
  /\/_?index\.[^/]*$/.test(draft) ? nextTo(draft, ref) : join(dirname(draft), parse(draft).name, ref);

/** By the folder from which each reads its articles. */
const sites = new Map<string, Site>([
  ['articles', { name: 'Zenn', served: '', beside: () => undefined }],
  ['content', { name: 'Hugo', served: 'static', beside: underPage }],
  ['src', { name: 'Astro', served: 'public', beside: nextTo }],
  ['_posts', { name: 'Jekyll', served: '', beside: () => undefined }],
]);

const otherSite: Site = { name: 'The site', served: '', beside: nextTo };

/** A site may lie in a subfolder of its repository, which is then `top`. */
function siteOf(folder: string): Site & { readonly top: string } {
  const parts = folder.split('/');
  const at = parts.findIndex(part => sites.has(part));
  return { ...(sites.get(parts[at] ?? '') ?? otherSite), top: parts.slice(0, Math.max(at, 0)).join('/') };
}

function imagePath(folder: string, draft: string, { ref, path }: Image): string | undefined {
  const { top, served, beside } = siteOf(folder);
  const bare = ref.replace(/^(?:@site|[~@])?\/|^[~@]/, '');
  // Found in one of the site's own folders, where a theme or an alias looks for it.
  const home = ['', 'static', 'public', 'assets', 'src'].find(each => path === join(top, each, bare));
  if (ref.startsWith('/')) return join(top, home === 'assets' ? home : served, bare);
  if (bare !== ref) return join(top, home ?? 'src', bare);
  return home !== undefined && !ref.startsWith('.') ? path : beside(draft, ref);
}

/** The files, with the draft last, or why the site cannot take them. */
export function layOutSite(folder: string, { name, draft, images }: Bundle): Placed[] | string {
  const draftPath = join(folder, name);
  const placed = new Map<string, Buffer>();
  for (const image of images) {
    const path = imagePath(folder, draftPath, image);
    if (!path) {
      return `${siteOf(folder).name} does not show an image that lies beside an article, as ${image.ref} would. Keep it in images/, link to it as /images/${parse(image.ref).base}, and submit the draft again.`;
    }
    placed.set(path, image.bytes);
  }
  placed.set(draftPath, draft);
  const astray = [...placed.keys()].find(path => /(?:^|\/)\./.test(path));
  if (astray)
    return `${astray} would lie outside the site, or be hidden. Rename it, and submit the draft again.`;
  return [...placed].map(([path, bytes]) => ({ path, bytes }));
}

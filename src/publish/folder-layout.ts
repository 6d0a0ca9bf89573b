// Where a draft and its images lie once they are published to a folder.
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { Bundle, Image } from '../pipeline/bundle.ts';

export interface Placed {
  /** Absolute. */
  readonly path: string;
  readonly bytes: Buffer;
}

/** Folders from which a site generator reads its articles. Its images have a folder of their own. */
const siteFolders = new Set(['articles', 'public', 'content', '_posts', 'source', 'src', 'blog', 'docs']);

export const draftPath = (root: string, folder: string, name: string): string => resolve(root, folder, name);

function imagePath(root: string, folder: string, name: string, image: Image): string {
  if (!image.ref.startsWith('/')) return join(dirname(draftPath(root, folder, name)), image.ref);
  const [top = ''] = relative(root, resolve(root, folder)).split(sep);
  return siteFolders.has(top) ? resolve(root, image.path) : join(resolve(root, folder), image.ref);
}

/** Images first and the draft last, so that a draft is never seen without its images. */
export function layOut(root: string, folder: string, { name, draft, images }: Bundle): Placed[] {
  const placed = new Map(images.map(image => [imagePath(root, folder, name, image), image.bytes]));
  placed.set(draftPath(root, folder, name), draft);
  return [...placed].map(([path, bytes]) => ({ path, bytes }));
}

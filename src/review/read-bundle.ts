import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, parse, relative, sep } from 'node:path';
import { badInput } from '../errors.ts';
import type { Bundle, Image } from '../pipeline/bundle.ts';
import { draftLimit } from '../pipeline/bundle.ts';
import { isInside } from '../project/shown-path.ts';
import { readOptional, readRequired } from '../text/read-file.ts';
import { type Draft, metaNameOf, parseDraft } from './draft.ts';
import { type ImageRef, imageFile, imageRefsOf } from './image-refs.ts';
import { metaFilesOf, metaSuffix } from './meta-files.ts';
import { realFile } from './real-file.ts';

const imageLimit = { bytes: 25 * 1024 * 1024, name: '25 MB' };
/** The folders whose files site generators serve from `/`. */
const siteFolders = ['', 'static', 'public', 'source', 'src', 'assets', 'content', 'docs'];

/** The draft's folder and each above it in the project, since a site may be in a subfolder. */
function sitesOf(folder: string, root: string): string[] {
  if (relative(root, folder) === '') return [root];
  return [folder, ...sitesOf(isInside(root, folder) ? dirname(folder) : root, root)];
}

function candidatesFor({ ref, isCover }: ImageRef, file: string, root: string): string[] {
  const { dir, name } = parse(file);
  const fromSite = (path: string) =>
    sitesOf(dir, root).flatMap(site => siteFolders.map(folder => join(site, folder, path)));
  const alias = /^(?:[~@]|@site)\/|^[~@](?=\w)/.exec(ref)?.[0];
  if (ref.startsWith('/')) return fromSite(ref);
  // Hexo and Hugo also serve a post's files from a folder with its name.
  const beside = [join(dir, ref), join(dir, name, ref)];
  return alias || isCover ? [...beside, ...fromSite(ref.slice(alias?.length))] : beside;
}

/** The draft's local images that exist. `file` is its source, which need not exist any more. */
export function findImages(draft: Draft, file: string, root: string): Image[] {
  const wanted = new Map(imageRefsOf(draft).map(image => [image.ref, image]));
  if (wanted.size === 0) return [];
  const allowed = [root, dirname(file)].filter(existsSync).map(folder => realpathSync(folder));
  // What a link leads to counts, not its name: whatever is read here is shown to the critic and published.
  const isImage = (path: string) => {
    const real = realFile(path);
    return real !== undefined && imageFile.test(real) && allowed.some(folder => isInside(folder, real));
  };
  return [...wanted.values()].flatMap(image => {
    const found = imageFile.test(image.ref) && candidatesFor(image, file, root).find(isImage);
    if (!found) return [];
    const path = relative(root, found).replaceAll(sep, '/');
    return [{ ref: image.ref, path, bytes: readRequired(found, { label: path, limit: imageLimit }) }];
  });
}

/** The draft's metadata file if it has one, else the name that it would have. */
export function metaPathOf(file: string): string {
  const { dir, name } = parse(file);
  const found = existsSync(dir) ? metaFilesOf(dir, name) : [];
  if (found.length > 1) {
    throw badInput(`${file} has more than one metadata file: ${found.toSorted().join(' and ')}. Keep one.`);
  }
  return found[0] ? join(dir, found[0]) : metaNameOf(file);
}

/** A page bundle's index is known by its folder. */
export function nameOf(file: string, root: string): string {
  const isIndex = /^_?index\./i.test(basename(file)) && relative(root, dirname(file)) !== '';
  return isIndex ? `${basename(dirname(file))}/${basename(file)}` : basename(file);
}

export function readBundle(file: string, root: string, label = file): Bundle {
  if (metaSuffix.test(file)) {
    throw badInput(`${label} is internal metadata, which is never published. Name the draft beside it.`);
  }
  const draft = readRequired(file, { label, limit: draftLimit });
  const metaPath = metaPathOf(file);
  const meta = readOptional(metaPath, { label: join(dirname(label), basename(metaPath)), limit: draftLimit });
  const files = { name: nameOf(file, root), draft, ...(meta && { meta }) };
  return { ...files, images: findImages(parseDraft(files, label), file, root) };
}

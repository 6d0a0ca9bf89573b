import { basename, resolve } from 'node:path';
import type { Bundle } from '../pipeline/bundle.ts';
import type { Item, Version } from '../pipeline/item.ts';
import { parseDraft } from '../review/draft.ts';
import { findImages } from '../review/read-bundle.ts';
import { type NewVersion, newVersion } from '../store/versions.ts';

/** The version that new text makes of a stored one. It keeps the images that it still shows, and gains new ones. */
export function reworked(
  root: string,
  item: Item,
  before: Bundle,
  after: Pick<Bundle, 'draft' | 'meta'>,
  by: Version['by'],
): NewVersion {
  const bundle = { name: before.name, draft: after.draft, meta: after.meta };
  const draft = parseDraft(bundle);
  const found = findImages(draft, resolve(root, item.source.path), root);
  const kept = before.images.filter(
    ({ ref }) => found.some(image => image.ref === ref) || draft.text.includes(basename(ref)),
  );
  const added = found.filter(({ ref }) => !kept.some(image => image.ref === ref));
  return newVersion({ ...bundle, images: [...kept, ...added] }, draft.title, by);
}

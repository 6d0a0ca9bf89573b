import { cannotDo } from '../errors.ts';
import type { Bundle } from '../pipeline/bundle.ts';
import type { Version } from '../pipeline/item.ts';
import { hash, hashOf } from '../text/hash.ts';
import { keys } from './keys.ts';
import type { Store } from './store.ts';

export interface NewVersion {
  readonly version: Version;
  /** Its bytes, to commit together with the item. */
  readonly writes: Readonly<Record<string, Buffer>>;
}

export function newVersion(bundle: Bundle, title: string, by: Version['by']): NewVersion {
  const writes: Record<string, Buffer> = {};
  const keep = (bytes: Buffer) => {
    const name = hash(bytes);
    writes[keys.blob(name)] = bytes;
    return name;
  };
  const draft = keep(bundle.draft);
  const meta = bundle.meta && keep(bundle.meta);
  const images = bundle.images.map(({ ref, path, bytes }) => ({ ref, path, hash: keep(bytes) }));
  const content = hashOf(draft, meta, images.map(image => [image.ref, image.hash]).sort());
  return { version: { name: bundle.name, title, draft, meta, images, content, by }, writes };
}

/** Bytes by their hash, which is checked: only the bytes that were reviewed ever come back. */
export async function readBlob(store: Store, name: string): Promise<Buffer> {
  const bytes = (await store.get<Buffer>(keys.blob(name)))?.value;
  if (Buffer.isBuffer(bytes) && hash(bytes) === name) return bytes;
  throw cannotDo(
    `The store is damaged: the bytes ${name.slice(0, 12)} are missing or changed. Restore it from a backup, or submit the draft again.`,
  );
}

export async function readVersion(store: Store, { name, draft, meta, images }: Version): Promise<Bundle> {
  return {
    name,
    draft: await readBlob(store, draft),
    meta: meta === undefined ? undefined : await readBlob(store, meta),
    images: await Promise.all(
      images.map(async ({ ref, path, hash }) => ({ ref, path, bytes: await readBlob(store, hash) })),
    ),
  };
}

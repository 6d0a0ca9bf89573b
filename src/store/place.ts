import { hash } from '../text/hash.ts';
import { openFileStore } from './file-store.ts';
import { openPostgresStore } from './postgres-store.ts';
import type { OtherEnd } from './seal.ts';
import type { Store } from './store.ts';
import { shownUrl } from './store-url.ts';

/** Where a store is. */
export type Place = { readonly path: string } | { readonly url: string };

export const nameOf = (place: Place): string => ('url' in place ? shownUrl(place.url) : place.path);

export function asOtherEnd(place: Place): OtherEnd {
  const id = hash(nameOf(place));
  if ('path' in place) return { kind: 'file', name: place.path, id };
  return { kind: 'database', name: new URL(place.url).pathname.slice(1), id };
}

/** The store as it is, sealed or not. */
export const openPlace = (place: Place): Store =>
  'url' in place ? openPostgresStore(place.url) : openFileStore(place.path);

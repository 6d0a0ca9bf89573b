import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Bundle } from '../../pipeline/bundle.ts';
import { shownPath } from '../../project/shown-path.ts';
import { type Draft, parseDraft } from '../../review/draft.ts';
import { readBundle } from '../../review/read-bundle.ts';
import { keys } from '../../store/keys.ts';
import type { Store } from '../../store/store.ts';
import { type NewVersion, newVersion } from '../../store/versions.ts';

/** A user's draft file, as it is now. */
export interface Source extends NewVersion {
  readonly path: string;
  readonly bundle: Bundle;
  readonly draft: Draft;
}

/** A symlinked folder leads to the same source as its real path does. */
const realFile = (file: string): string =>
  existsSync(dirname(file)) ? join(realpathSync.native(dirname(file)), basename(file)) : file;

export function readSource(root: string, given: string): Source {
  const file = realFile(given);
  const path = shownPath(root, file);
  const bundle = readBundle(file, root, path);
  const draft = parseDraft(bundle, path);
  return { path, bundle, draft, ...newVersion(bundle, draft.title, 'submit') };
}

/** The ids of the latest item that came from this file, and of the item that has had these bytes. */
export const itemsKnownFor = (store: Store, { path, version }: Source) =>
  store.getMany<number>([keys.source(path), keys.seen(version.draft)]);

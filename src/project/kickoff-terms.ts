// Whether what a person approved, or is asked to approve, is still what would be run.

import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { MoaiError } from '../errors.ts';
import type { Item } from '../pipeline/item.ts';
import type { KickoffTerms } from '../pipeline/spec.ts';
import { specHash } from '../pipeline/spec-document.ts';
import { holdsSource } from '../store/items.ts';
import type { Config } from './config.ts';
import type { Project } from './open-project.ts';
import { readSpecFolder } from './spec-folder.ts';

export function folderDiffers({ root, store }: Project, item: Item, content: string | undefined): boolean {
  if (!holdsSource(store, item)) return false;
  const { source } = item;
  // What another machine has repaired is not yet in the folder.
  const known = store.machine ? [content, source.content] : [content];
  try {
    const files = readSpecFolder(root, resolve(root, source.path));
    // A folder that was tidied away, or is on another branch, has not changed.
    return Object.keys(files).length > 0 && !known.includes(specHash(files));
  } catch (error) {
    // The review reads it again, and names the fault.
    if (error instanceof MoaiError) return true;
    throw error;
  }
}

/** Why these terms no longer hold, if they do not. */
export function changeSince(
  { content, commands }: KickoffTerms,
  project: Project,
  item: Item,
  { setup, checks }: Config,
): string | undefined {
  if (folderDiffers(project, item, content)) return `${item.source.path} has changed.`;
  if (isDeepStrictEqual([setup, checks], [commands.setup, commands.checks])) return undefined;
  return 'The setup or the checks in pipeline.yaml have changed.';
}

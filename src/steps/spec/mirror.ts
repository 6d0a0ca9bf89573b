// Keeps a SPEC's folder and its stored version the same, without losing what a person wrote.

import { lstatSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { badInput, MoaiError } from '../../errors.ts';
import { specHash } from '../../pipeline/spec-document.ts';
import type { SpecFiles } from '../../pipeline/spec-files.ts';
import { replaceFile } from '../../project/replace-file.ts';
import { shownPath } from '../../project/shown-path.ts';
import { namesOnDisk, readSpecFolder } from '../../project/spec-folder.ts';
import { holdsSource } from '../../store/items.ts';
import { storedFiles } from '../../store/specs.ts';
import type { Job } from '../job.ts';
import { specVersion } from './version.ts';

/** A link or a binary file is no part of the SPEC, so nothing is written over it or through it. */
function requireFree(root: string, folder: string, name: string): void {
  const parts = name.split('/');
  for (const at of parts.keys()) {
    const path = join(folder, ...parts.slice(0, at + 1));
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats || (stats.isDirectory() && at < parts.length - 1)) continue;
    throw badInput(`${shownPath(root, path)} is in the way of the SPEC's ${name}. Move it, then requeue.`);
  }
}

function writeOver(root: string, folder: string, present: SpecFiles, wanted: SpecFiles): void {
  const names = namesOnDisk(root, folder);
  const pathOf = (name: string) => join(folder, names.get(name) ?? name);
  const changed = Object.entries(wanted).filter(([name, text]) => present[name] !== text);
  for (const [name] of changed) if (!Object.hasOwn(present, name)) requireFree(root, folder, name);
  for (const [name, text] of changed) replaceFile(pathOf(name), Buffer.from(text));
  for (const name of Object.keys(present)) if (!Object.hasOwn(wanted, name)) rmSync(pathOf(name));
}

async function mirror({ project: { root, store }, item, record }: Job): Promise<boolean> {
  if (!holdsSource(store, item)) return true;
  const stored = await storedFiles(store, item);
  const folder = resolve(root, item.source.path);
  const present = readSpecFolder(root, folder);
  const [content, onDisk] = [specHash(stored), specHash(present)];
  if (Object.keys(present).length > 0 && onDisk !== content && onDisk !== item.source.content) {
    const { version, writes } = specVersion(present, 'submit', item.source.path);
    await record([{ type: 'adopted', version, content: onDisk }], { writes });
    return false;
  }
  // What is written over is an earlier version, which the store keeps.
  if (onDisk !== content) writeOver(root, folder, present, stored);
  return content === item.source.content || record([{ type: 'mirrored', content }]);
}

/** Writes the current version to the folder. False if the step must end, as when the folder held a newer one. */
export async function keepFolderInStep(job: Job): Promise<boolean> {
  try {
    return await mirror(job);
  } catch (error) {
    if (!(error instanceof MoaiError)) throw error;
    await job.record([{ type: 'blocked', reason: error.message }]);
    return false;
  }
}

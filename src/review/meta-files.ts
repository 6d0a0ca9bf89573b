import { readdirSync, statSync } from 'node:fs';

export const metaSuffix = /\.meta\.ya?ml$/i;

/** A folder's times move in steps of up to two seconds, so a change within one step may not show in them. */
const settleMs = 3000;

const keyOf = (stem: string) => stem.normalize().toLowerCase();

function listMetaFiles(folder: string): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const name of readdirSync(folder).filter(each => metaSuffix.test(each))) {
    const key = keyOf(name.replace(metaSuffix, ''));
    files.set(key, [...(files.get(key) ?? []), name]);
  }
  return files;
}

/** Listing a folder again for each of its drafts would take quadratic time. */
let last: { readonly state: string; readonly files: Map<string, string[]> } | undefined;

/** The metadata files in a folder that belong to the draft of this stem, in any letter case. */
export function metaFilesOf(folder: string, stem: string): readonly string[] {
  const stat = statSync(folder);
  const state = `${folder} ${stat.ino} ${stat.mtimeMs} ${stat.ctimeMs}`;
  const isSettled = Date.now() - Math.max(stat.mtimeMs, stat.ctimeMs) > settleMs;
  const files = last?.state === state ? last.files : listMetaFiles(folder);
  last = isSettled ? { state, files } : undefined;
  return files.get(keyOf(stem)) ?? [];
}

import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readOptional } from '../text/read-file.ts';
import { foldersOf } from './config/destination.ts';
import { loadConfig } from './config.ts';
import { constitutionPaths, filesNamedBy } from './constitution-files.ts';
import { fileStamp, type Gates, gatesFile, gatesText } from './gates-file.ts';
import { paths } from './paths.ts';
import { replaceFile } from './replace-file.ts';

/** A file that changed within a tick of the file system's clock could change again under the same stamp. */
function isSettled(path: string, since: number): boolean {
  const changed = statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;
  const tick = changed % 1000 === 0 ? 2000 : 20;
  return changed + tick < since;
}

/** A script that a file names joins the constitution when it appears, so whatever looks like one is watched. */
function absentFilesIn(root: string, file: string): string[] {
  const words =
    readOptional(resolve(root, file))
      ?.toString()
      .split(/[\s"'`,;&|[\]{}]+/) ?? [];
  const names = words.filter(word => word.length < 200 && /[./][^./]/.test(word));
  return filesNamedBy(root, names).filter(name => !existsSync(join(root, name)));
}

function save(root: string, gates: Gates, rubrics: readonly string[], started: number): void {
  const read = [paths.pipeline, ...rubrics];
  const absent = read.flatMap(file => absentFilesIn(root, file));
  // moai's own folder is a source too: another version may read the same files differently.
  const names = [import.meta.dirname, ...read, ...absent];
  const sources = Object.fromEntries(names.map(name => [name, fileStamp(resolve(root, name))]));
  if (!names.every(name => isSettled(resolve(root, name), started))) return;
  replaceFile(join(root, gatesFile), Buffer.from(gatesText({ ...gates, sources })));
}

/** Reads what the gates need from the configuration, and saves it for the next hook if it can. */
export function compileGates(root: string): Gates {
  const started = Date.now();
  const types = Object.values(loadConfig(root).content);
  const rubrics = types.map(type => type.rubric);
  const gates = {
    constitution: constitutionPaths(root),
    destinations: types.flatMap(type => foldersOf(type.publish)),
  };
  try {
    save(root, gates, rubrics, started);
  } catch {
    // Where it cannot be saved, each hook reads the configuration itself.
  }
  return gates;
}

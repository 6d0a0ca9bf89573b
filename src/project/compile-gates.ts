import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { loadConfig } from './config.ts';
import { type Gates, gatesFile, gatesText, stampOf } from './gates-file.ts';
import { paths } from './paths.ts';
import { replaceFile } from './replace-file.ts';

/** A file that changed within a tick of the file system's clock could change again under the same stamp. */
function isSettled(path: string, since: number): boolean {
  const changed = statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;
  const tick = changed % 1000 === 0 ? 2000 : 20;
  return changed + tick < since;
}

/** Reads what the gates need from the configuration, and saves it for the next hook if it can. */
export function compileGates(root: string): Gates {
  const started = Date.now();
  const types = Object.values(loadConfig(root).content);
  const constitution = types.map(type => type.rubric);
  const destinations = types.flatMap(type => type.publish.map(destination => destination.path));
  // moai's own folder is a source too: another version may read the same files differently.
  const sources = [import.meta.dirname, paths.pipeline, ...types.map(type => type.rubric), ...constitution];
  try {
    const stamps = Object.fromEntries(sources.map(path => [path, stampOf(resolve(root, path))]));
    if (sources.every(path => isSettled(resolve(root, path), started))) {
      replaceFile(
        join(root, gatesFile),
        Buffer.from(gatesText({ constitution, destinations, sources: stamps })),
      );
    }
  } catch {
    // Where it cannot be saved, each hook reads the configuration itself.
  }
  return { constitution, destinations };
}

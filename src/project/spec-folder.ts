// A SPEC's folder, as people and MoAI-ADK keep it.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { badInput } from '../errors.ts';
import { draftLimit } from '../pipeline/bundle.ts';
import { plainLines } from '../pipeline/spec-document.ts';
import { isSpecFileName, progressFile, type SpecFiles } from '../pipeline/spec-files.ts';
import { isText } from '../text/comparable.ts';
import { decode } from '../text/decode.ts';
import { requireLineFeeds } from '../text/line-ends.ts';
import { readRequired } from '../text/read-file.ts';
import { shownPath } from './shown-path.ts';

const knownName = /^(spec|plan|acceptance|design|research|progress)\.md$/i;

/** Links are not followed: what they lead to is not the SPEC's. */
function namesIn(folder: string, under = ''): string[] {
  return readdirSync(join(folder, under), { withFileTypes: true })
    .filter(({ name }) => isSpecFileName(name))
    .flatMap(entry => {
      if (entry.isDirectory()) return namesIn(folder, `${under}${entry.name}/`);
      return entry.isFile() ? [under + entry.name] : [];
    });
}

/** Each file's name on disk, by its name in the SPEC: `Plan.md` is `plan.md`. */
export function namesOnDisk(root: string, folder: string): Map<string, string> {
  const names = new Map<string, string>();
  for (const onDisk of existsSync(folder) ? namesIn(folder) : []) {
    const name = knownName.test(onDisk) ? onDisk.toLowerCase() : onDisk;
    const twin = names.get(name);
    if (twin) throw badInput(`${shownPath(root, folder)} has both ${twin} and ${onDisk}. Keep one of them.`);
    if (name !== progressFile) names.set(name, onDisk);
  }
  return names;
}

/** Its text files but for progress.md, with plain line ends. A missing folder has none. */
export function readSpecFolder(root: string, folder: string): SpecFiles {
  const files = [...namesOnDisk(root, folder)].flatMap(([name, onDisk]) => {
    const label = shownPath(root, join(folder, onDisk));
    const isMarkdown = /\.md$/i.test(name);
    const bytes = readRequired(join(folder, onDisk), { label, limit: isMarkdown ? draftLimit : undefined });
    if (!isMarkdown && !isText(bytes)) return [];
    const text = decode(bytes, label);
    requireLineFeeds(text, label);
    return [[name, plainLines(text)] as const];
  });
  return Object.fromEntries(files);
}

import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { cannotDo } from '../errors.ts';
import { readRequired } from '../text/read-file.ts';

/** This code runs from src/setup/ in tests and from dist/ once bundled. */
function packageRoot(): string {
  for (let folder = import.meta.dirname; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'rubrics'))) return folder;
  }
  throw cannotDo(`moai's own files are not beside ${import.meta.dirname}. Install moai again.`);
}

export const packagePath = (name: string): string => join(packageRoot(), name);

export const packageFile = (name: string): Buffer => readRequired(packagePath(name));

/** Every file under one of the package's folders, named from that folder, in order. */
export function packageFilesIn(folder: string): string[] {
  const path = packagePath(folder);
  if (!existsSync(path)) throw cannotDo(`${path} is missing from moai's own files. Install moai again.`);
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter(name => statSync(join(path, name)).isFile())
    .map(name => name.replaceAll(sep, '/'))
    .sort();
}

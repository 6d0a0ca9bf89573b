import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { badInput } from '../errors.ts';
import { paths } from '../project/paths.ts';
import { applyPlan } from './apply-plan.ts';
import { planInit } from './init.ts';
import { packageFile, packageFilesIn } from './package-files.ts';
import { checkFolder, planFile } from './planned-file.ts';

export interface Demo {
  readonly root: string;
  /** Each `file` is absolute. */
  readonly drafts: { readonly file: string; readonly type: string }[];
}

const source = 'examples/demo';

// A file of its own, so that the demo is still known after its configuration has been edited.
const marker = '.moai/demo';
const markerText = 'This is a sample project. "moai demo" may open it again.\n';

function refuseOccupied(folder: string): void {
  checkFolder(folder);
  if (!existsSync(folder) || existsSync(join(folder, marker))) return;
  if (readdirSync(folder).every(name => name === '.gitignore' || name === '.DS_Store')) return;
  const holds = existsSync(join(folder, paths.pipeline)) ? 'another moai project' : 'other files';
  throw badInput(`${folder} holds ${holds}. Give the demo a new or empty folder: "moai demo DIR".`);
}

/** Sets up the sample project, or finds the one that is there. Whatever was edited in it is kept. */
export function installDemo(dir: string): Demo {
  const folder = resolve(dir);
  refuseOccupied(folder);
  const samples = packageFilesIn(source);
  applyPlan([
    planFile(folder, marker, Buffer.from(markerText)),
    planFile(folder, 'rubrics/ja/blog.md', packageFile('rubrics/ja/blog.md')),
    ...samples.map(name =>
      planFile(folder, name === 'pipeline.yaml' ? paths.pipeline : name, packageFile(`${source}/${name}`)),
    ),
  ]);
  applyPlan(planInit(folder));

  const root = realpathSync(folder);
  const drafts = samples
    .filter(name => name.startsWith('drafts/') && name.endsWith('.md'))
    .map(name => ({ file: join(root, name), type: basename(dirname(name)) }));
  return { root, drafts };
}

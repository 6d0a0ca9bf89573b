// Where agents leave proposals. Links are never followed: an agent could point one at anything.
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isLitter } from './constitution-snapshot.ts';
import { paths } from './paths.ts';

export const proposalsFolder = '.moai/proposals';

/** Starts the name of a folder that holds nothing but the proposals of a scratch folder that is gone. */
export const rescued = 'proposed-';

/** An item's folder, an attempt's folder in it, and two more. Deeper down a clone would take long to search. */
const workDepth = 4;

export interface ProposalFile {
  /** The file itself, relative to the root. */
  readonly source: string;
  /** The file that it would replace, relative to the root. */
  readonly target: string;
}

function entriesOf(folder: string) {
  try {
    return lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()
      ? readdirSync(folder, { withFileTypes: true })
      : [];
  } catch {
    // Its agent has just removed it, or has shut it.
    return [];
  }
}

const filesIn = (folder: string): string[] =>
  entriesOf(folder)
    .filter(({ name }) => !isLitter(name) && name !== '.gitkeep' && name !== '.gitignore')
    .flatMap(entry =>
      entry.isDirectory()
        ? filesIn(join(folder, entry.name)).map(file => `${entry.name}/${file}`)
        : [entry.name],
    );

/** The proposal folders in or below a folder, relative to it. */
function foldersBelow(folder: string, depth: number): string[] {
  return entriesOf(folder).flatMap(entry => {
    const { name } = entry;
    if (!entry.isDirectory() || name === '.git' || name === 'node_modules') return [];
    if (name === '.moai') return entriesOf(join(folder, proposalsFolder)).length > 0 ? [proposalsFolder] : [];
    return depth === 0 ? [] : foldersBelow(join(folder, name), depth - 1).map(each => `${name}/${each}`);
  });
}

export function findProposals(root: string): ProposalFile[] {
  const inWork = foldersBelow(join(root, paths.work), workDepth).map(folder => `${paths.work}/${folder}`);
  return [proposalsFolder, ...inWork].flatMap(folder =>
    filesIn(join(root, folder)).map(target => ({ source: `${folder}/${target}`, target })),
  );
}

/** Moves the proposals out of a scratch folder that is about to be removed, to a folder beside it. */
export function rescueProposals(scratch: string): void {
  for (const folder of foldersBelow(scratch, workDepth - 2)) {
    const kept = join(mkdtempSync(join(dirname(scratch), rescued)), proposalsFolder);
    mkdirSync(dirname(kept));
    renameSync(join(scratch, folder), kept);
  }
}

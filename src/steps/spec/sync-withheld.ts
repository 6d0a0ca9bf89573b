// A branch can hold changes to what judges its agents. They reach the project only as proposals.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withWorkFolder } from '../../agents/work-folder.ts';
import { controls } from '../../project/bounds.ts';
import { constitutionPaths, isAmong } from '../../project/constitution-files.ts';
import { paths } from '../../project/paths.ts';
import { proposalsFolder } from '../../project/proposal-files.ts';
import { fold } from '../../text/fold.ts';
import { tryGit } from '../../workspace/git.ts';
import { type Change, changesBetween, type Repository } from '../../workspace/repository.ts';
import { collectProposals } from '../constitution/collect-proposals.ts';
import type { SpecJob } from './run-loop.ts';

/** In any letter case, as some file systems have it. A link in place of a folder above such a file counts too. */
export function withheldAmong(root: string, { prefix }: Repository, changes: readonly Change[]): Change[] {
  const guarded = [...constitutionPaths(root), ...controls, paths.work].map(path => fold(prefix + path));
  return changes.filter(({ path }) => {
    const folded = fold(path);
    return isAmong(guarded, folded) || guarded.some(each => each.startsWith(`${folded}/`));
  });
}

/** Returns every path that a merge will leave out. */
export async function proposeWithheld({ project, item, clone }: SpecJob, head: string): Promise<string[]> {
  const { root } = project;
  const { repository, base } = clone;
  const withheld = withheldAmong(root, repository, await changesBetween(repository, base, head));
  if (withheld.length === 0) return [];
  const constitution = constitutionPaths(root);
  await withWorkFolder({ root, itemId: item.id, role: 'withheld' }, async scratch => {
    for (const { path } of withheld) {
      const target = path.slice(repository.prefix.length);
      const { ok, output } = await tryGit(repository, 'cat-file', 'blob', `${head}:${path}`);
      if (!ok || !isAmong(constitution, target)) continue;
      const file = join(scratch, proposalsFolder, target);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, output);
    }
  });
  await collectProposals(project);
  return withheld.map(({ path }) => path);
}

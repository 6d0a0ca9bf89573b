import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withWorkFolder } from '../../agents/work-folder.ts';
import { asCompleted } from '../../pipeline/spec-document.ts';
import { dayIn } from '../../text/local-time.ts';
import { type CloneState, commitFile, saveClone } from '../../workspace/clone.ts';
import { tryGit } from '../../workspace/git.ts';
import { specFolderOf } from './run-clone.ts';
import type { SpecJob } from './run-loop.ts';

/** Sets the SPEC's status on its branch, if the syncer has not. All else in the clone must be committed. */
export async function markCompleted(job: SpecJob, state: CloneState): Promise<CloneState> {
  const { project, item, spec, clone } = job;
  const to = `${clone.repository.prefix}${specFolderOf(spec.id)}/spec.md`;
  const { output: text } = await tryGit(clone.repository, 'cat-file', 'blob', `${state.head}:${to}`);
  const completed = asCompleted(text, dayIn(job.config.timezone, project.now()));
  if (completed === text) return state;
  await withWorkFolder({ root: project.root, itemId: item.id, role: 'approved' }, scratch => {
    const from = join(scratch, 'spec.md');
    writeFileSync(from, completed);
    return commitFile(clone, { from, to, subject: `docs(${spec.id}): mark as completed` });
  });
  return saveClone(clone);
}

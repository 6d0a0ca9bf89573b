import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../errors.ts';
import type { Item } from '../../pipeline/item.ts';
import { type Project, stampOf } from '../../project/open-project.ts';
import { holdsUnsaved, removeFolder } from '../../workspace/clone.ts';
import { openRepository } from '../../workspace/repository.ts';
import { collectProposals } from '../constitution/collect-proposals.ts';
import { cloneOf, sweepClone } from './run-clone.ts';

/** Removes a SPEC's clone, or logs and returns why it stays. The branch is left alone. */
export async function removeClone(project: Project, item: Item): Promise<string | undefined> {
  const { root, env, store } = project;
  const run = item.spec?.run;
  if (!run || !existsSync(join(root, run.folder))) return undefined;
  let cause = 'it holds work that is on no branch of yours';
  try {
    const clone = cloneOf(project, await openRepository(root, env), run);
    sweepClone(root, clone);
    if (!(await holdsUnsaved(clone))) {
      await collectProposals(project);
      removeFolder(clone.folder);
      return undefined;
    }
  } catch (error) {
    cause = `it could not be looked into (${messageOf(error)})`;
  }
  const text = `${run.folder} is kept, since ${cause}. Delete it once you have what you need.`;
  const [last] = await store.events({ item: item.id, reverse: true, limit: 1 });
  if (last?.text !== text)
    await store.commit({ events: [{ ...stampOf(project), kind: 'ran', item: item.id, text }] });
  return text;
}

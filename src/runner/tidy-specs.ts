import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Project, stampOf } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { removeClone } from '../steps/spec/run-clean-up.ts';
import { itemAskPrefixes } from '../store/item-asks.ts';
import { keys } from '../store/keys.ts';
import { specNamed } from '../store/specs.ts';
import { closeToolAsks } from '../store/tool-answers.ts';

/** Returns a function that clears up after SPECs which a person has taken out of their run: their requests, and the clone of one that is discarded. */
export function specTidier(project: Project): () => Promise<void> {
  const { root, store } = project;
  const work = join(root, paths.work);
  const tidied = new Map<string, number>();
  return async () => {
    for (const name of existsSync(work) ? readdirSync(work) : []) {
      const specId = /^SPEC(-[A-Z][A-Z\d]*)+-\d{3}/.exec(name)?.[0];
      const item = specId && (await specNamed(store, specId));
      if (!item || item.stage === 'running' || item.stage === 'syncing') continue;
      if (tidied.get(name) === item.turn) continue;
      // A held SPEC goes on where it was, so the answers that its agent has not yet used are kept.
      const prefixes = item.stage === 'held' ? [] : itemAskPrefixes(item.id);
      for (const prefix of prefixes)
        await closeToolAsks(store, prefix, `Item ${item.id} is now ${item.stage}.`, stampOf(project));
      // Its agent may still be ending.
      if (await store.get(keys.lease(item.id))) continue;
      tidied.set(name, item.turn);
      if (item.stage === 'discarded') await removeClone(project, item);
    }
  };
}

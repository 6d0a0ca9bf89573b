import { MoaiError } from '../errors.ts';
import { noted } from '../pipeline/moves.ts';
import type { InboxRow } from '../pipeline/row.ts';
import { afterStep } from '../pipeline/step-events.ts';
import { loadConfig } from '../project/config.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { loadJudge } from '../steps/judge.ts';
import { judgeChanged } from '../steps/staleness.ts';
import { scan } from '../store/commits.ts';
import { moveItem } from '../store/items.ts';
import { shelves } from '../store/keys.ts';

/** What cannot be read is left out: the step that needs it will say why. */
function ifReadable<T>(read: () => T): T[] {
  try {
    return [read()];
  } catch (error) {
    if (error instanceof MoaiError) return [];
    throw error;
  }
}

const judgesOf = (root: string) =>
  ifReadable(() => loadConfig(root)).flatMap(config =>
    Object.values(config.content).flatMap(type =>
      ifReadable(() => [type.name, loadJudge(root, config, type).hash] as const),
    ),
  );

/** Returns a function that takes out of the inbox whatever was passed by a judge that has since changed. */
export function staleRequestSweeper(project: Project): () => Promise<void> {
  const { store, root } = project;
  let swept: string | undefined;
  return async () => {
    if ((await store.list({ prefix: shelves.requests, limit: 1 })).length === 0) return;
    const judges = new Map(judgesOf(root));
    const state = JSON.stringify([...judges]);
    if (state === swept) return;
    for await (const { value: request } of scan<InboxRow>(store, { prefix: shelves.requests })) {
      if ((judges.get(request.type) ?? request.judge) === request.judge) continue;
      const stamp = stampOf(project);
      await moveItem(store, request.item, stamp, item =>
        item.request?.id === request.id
          ? afterStep(item, { type: 'voided', why: judgeChanged }, stamp.at)
          : noted(item),
      );
    }
    swept = state;
  };
}

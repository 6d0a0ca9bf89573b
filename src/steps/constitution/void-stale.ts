import { ifReadable } from '../../errors.ts';
import { noted } from '../../pipeline/moves.ts';
import { type InboxRow, isDraftRow, type Row } from '../../pipeline/row.ts';
import { specType } from '../../pipeline/spec.ts';
import { afterStep } from '../../pipeline/step-events.ts';
import { type Project, stampOf } from '../../project/open-project.ts';
import { scan } from '../../store/commits.ts';
import { type Accepted, readAccepted } from '../../store/constitution.ts';
import { moveItem, readItem } from '../../store/items.ts';
import { shelves } from '../../store/keys.ts';
import { acceptedConfig, acceptedJudge } from '../judging/accepted-judge.ts';
import { judgeChanged } from '../sending/staleness.ts';

/** Each type's hash. A judge that cannot be read, or is not accepted, has none. */
function judgesOf(root: string, accepted: Accepted | undefined): Map<string, string | undefined> {
  const config = ifReadable(() => acceptedConfig(root, accepted));
  const types = config ? [...Object.keys(config.content), specType] : [];
  return new Map(
    types.map(type => [type, ifReadable(() => acceptedJudge(root, accepted, type, config).hash)]),
  );
}

const isStale = (judges: ReadonlyMap<string, string | undefined>, type: string, judge: string | undefined) =>
  (judges.get(type) ?? judge) !== judge;

/** How many verdicts, waiting or not yet sent, would be void if the files on disk were accepted. */
export async function verdictsAtStake({ root, store }: Project): Promise<number> {
  const judges = judgesOf(root, undefined);
  let count = 0;
  for await (const { value } of scan<InboxRow>(store, { prefix: shelves.requests })) {
    if (isDraftRow(value) && isStale(judges, value.type, value.judge)) count++;
  }
  for await (const { value } of scan<Row>(store, { prefix: shelves.due('sending') })) {
    if (isStale(judges, value.type, (await readItem(store, value.id)).value.pass?.judge)) count++;
  }
  return count;
}

/**
 * Returns a function that takes out of the inbox whatever was passed by a judge other than the accepted one. `state`
 * names the constitution as it is, so that the same one is not loaded and swept for again.
 */
export function staleRequestSweeper(project: Project): (state?: string) => Promise<void> {
  const { store, root } = project;
  let swept: string | undefined;
  return async state => {
    if (state !== undefined && state === swept) return;
    if ((await store.list({ prefix: shelves.requests, limit: 1 })).length === 0) return;
    const judges = judgesOf(root, await readAccepted(store));
    for await (const { value: request } of scan<InboxRow>(store, { prefix: shelves.requests })) {
      if (!isDraftRow(request) || !isStale(judges, request.type, request.judge)) continue;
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

import { resolve } from 'node:path';
import { badInput, cannotDo } from '../errors.ts';
import { type Ask, isAskId } from '../pipeline/ask.ts';
import { openRequest } from '../pipeline/decisions.ts';
import type { Item, Request } from '../pipeline/item.ts';
import { noted } from '../pipeline/moves.ts';
import { afterStep } from '../pipeline/step-events.ts';
import { loadConfig } from '../project/config.ts';
import { folderDiffers } from '../project/kickoff-terms.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { takeFolder } from '../steps/intake/spec-intake.ts';
import { acceptedJudge } from '../steps/judging/accepted-judge.ts';
import { stalenessOf } from '../steps/sending/staleness.ts';
import { readAccepted } from '../store/constitution.ts';
import { moveItem, readItem } from '../store/items.ts';
import { answerAsk } from './answer-ask.ts';
import { decide } from './decide.ts';
import { itemNamed } from './show.ts';

/** An item's own id stands for its first request only: for a later one, the person may have read other bytes. */
async function requestNamed(project: Project, given: string): Promise<{ item: Item; request: Request }> {
  const item = (await readItem(project.store, await itemNamed(project, given))).value;
  const number = /^#?\d+-(\d+)$/.exec(given.normalize('NFKC').trim())?.[1];
  if (number === undefined && item.request && item.requestsMade > 1) {
    throw badInput(
      `Item ${item.id} has been in the inbox before. Read it with "moai show ${item.id}", then answer request ${item.request.id} by that id.`,
    );
  }
  return { item, request: openRequest(item, `${item.id}-${number ?? Math.max(1, item.requestsMade)}`) };
}

/** Returns the item that the request was a stage of, or else the request. */
export async function approve(
  project: Project,
  id: string,
  { always }: { readonly always?: boolean } = {},
): Promise<Item | Ask> {
  if (isAskId(id)) return answerAsk(project, id, { approved: true, always });
  if (always) throw badInput('A draft or a plan is approved only once. Leave out --always.');
  const { root, store } = project;
  const { item, request } = await requestNamed(project, id);
  const stale = stalenessOf(
    project,
    item,
    request,
    acceptedJudge(root, await readAccepted(store), item.type),
  );
  const stamp = stampOf(project);
  if (!stale)
    return decide(
      project,
      { id: item.id },
      { type: 'approve', request: request.id, by: stamp.actor, at: stamp.at },
    );

  const voided = (now: Item) =>
    now.request?.id === request.id ? afterStep(now, stale.event, stamp.at) : noted(now);
  await moveItem(store, item.id, stamp, voided, stale.also);
  // A runner on another machine cannot read the folder.
  if (store.machine && item.spec && folderDiffers(project, item, request.terms?.content))
    await takeFolder(project, resolve(root, item.source.path));
  const { stage } = (await readItem(store, item.id)).value;
  throw cannotDo(
    `Request ${request.id} is void, so nothing was approved. ${stale.why} Item ${item.id} is now ${stage}.`,
  );
}

export async function reject(project: Project, id: string, note?: string): Promise<Item | Ask> {
  if (isAskId(id)) return answerAsk(project, id, { approved: false, note: note?.trim() || undefined });
  const { item, request } = await requestNamed(project, id);
  const hasFixer = loadConfig(project.root).agent !== 'none';
  return decide(
    project,
    { id: item.id },
    { type: 'reject', request: request.id, note: note?.trim(), hasFixer },
  );
}

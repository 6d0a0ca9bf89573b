import { cannotDo } from '../errors.ts';
import { afterConfirmation } from '../pipeline/send-events.ts';
import { stampOf } from '../project/open-project.ts';
import type { UnconfirmedData } from '../steps/sending/resolve-doubt.ts';
import { listOutgoing } from '../store/articles.ts';
import { withdrawAsk } from '../store/asks.ts';
import { readChannel } from '../store/channels.ts';
import { combine } from '../store/commits.ts';
import { commitOf, readItem } from '../store/items.ts';
import type { Answering } from './answering.ts';

/** Approving says that it went out, so that an approval given in haste never sends anything twice. */
export async function answerUnconfirmed({
  project,
  ask,
  answer,
  settle,
}: Answering<UnconfirmedData>): Promise<void> {
  const { store } = project;
  const { item, destination, channel, intentAt } = ask.data;
  const stamp = stampOf(project);
  const read = await readItem(store, item);
  const send = read.value.sends[destination];
  if (send?.state !== 'unconfirmed' || send.intent.at !== intentAt) {
    const why = 'That send is no longer in doubt.';
    await withdrawAsk(store, ask.subject, why, stamp);
    throw cannotDo(`Request ${ask.id} is withdrawn. ${why} Run "moai show ${item}".`);
  }
  const move = afterConfirmation(read.value, destination, send, answer.approved);
  const also = answer.approved
    ? await listOutgoing(store, read.value.article)
    : (await readChannel(store, channel, send.intent.key)).uncounting();
  await settle(combine(also, commitOf(read, move, stamp)));
}

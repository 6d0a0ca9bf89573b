import { cannotDo } from '../errors.ts';
import { afterRunEvent } from '../pipeline/spec-run-events.ts';
import { stampOf } from '../project/open-project.ts';
import { withdrawAsk } from '../store/asks.ts';
import type { TurnAskData } from '../store/item-asks.ts';
import { commitOf, readItem } from '../store/items.ts';
import type { Answering } from './answering.ts';

/** The answer and what it does to the SPEC are one commit. */
export async function answerTurn({ project, ask, answer, settle }: Answering<TurnAskData>): Promise<void> {
  const stamp = stampOf(project);
  const read = await readItem(project.store, ask.data.item);
  const { id, turn, stage } = read.value;
  if (turn !== ask.data.turn) {
    const why = `Item ${id} has moved on, and is now ${stage}.`;
    await withdrawAsk(project.store, ask.subject, why, stamp);
    throw cannotDo(`Request ${ask.id} is withdrawn. ${why} Run "moai show ${id}".`);
  }
  const reason = `A further turn was rejected${answer.note ? `: ${answer.note}` : '.'}`;
  const move = afterRunEvent(
    read.value,
    answer.approved ? { is: 'turn-approved' } : { is: 'given-up', reason },
  );
  await settle(commitOf(read, move, stamp));
}

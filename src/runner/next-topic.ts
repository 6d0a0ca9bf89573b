// What a schedule writes next, or why it writes nothing.
import { MoaiError } from '../errors.ts';
import { type Stage, stages } from '../pipeline/item.ts';
import { typeTerm } from '../pipeline/row.ts';
import { readTopics } from '../project/config/writing-plan.ts';
import type { Config, ContentType } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { topicKey } from '../steps/intake/write-intake.ts';
import { noWriter } from '../steps/write.ts';
import { padded, shelves } from '../store/keys.ts';
import type { Lull } from '../store/schedules.ts';
import type { Store } from '../store/store.ts';
import { plural } from '../text/plural.ts';

export const quarantinesInARow = 3;
const defaultBacklog = 3;

const settled: readonly Stage[] = ['published', 'quarantined', 'discarded'];
const unpublished = stages.filter(stage => !settled.includes(stage));

async function backlogOf(store: Store, type: string): Promise<number> {
  const counts = unpublished.map(stage =>
    store.count({ prefix: shelves.stage(stage), containing: [typeTerm(type)] }),
  );
  return (await Promise.all(counts)).reduce((sum, count) => sum + count);
}

async function areQuarantined(store: Store, ids: readonly number[]): Promise<boolean> {
  const rows = await store.getMany(ids.map(id => shelves.stage('quarantined') + padded(id)));
  return rows.filter(Boolean).length >= quarantinesInARow;
}

export async function nextTopic(
  { root, store }: Project,
  config: Config,
  type: ContentType,
  recent: readonly number[],
): Promise<{ topic: string; lull?: never } | { topic?: never; lull: Lull }> {
  const { name, topics, backlog = defaultBacklog } = type;
  const lull = (cause: Lull['cause'], why: string) => ({
    lull: { cause, reason: `Scheduled writing of ${name} is paused. ${why}` },
  });
  if (config.agent === 'none') return lull('no-writer', noWriter);
  if (await areQuarantined(store, recent)) {
    const lift = 'Mend the cause, then requeue, edit or discard one of them.';
    return lull('quarantines', `Its last items (${recent.join(', ')}) are all quarantined. ${lift}`);
  }
  if ((await backlogOf(store, name)) >= backlog) {
    const lift = 'It carries on once fewer wait: approve, requeue or discard them.';
    return lull('backlog', `It has ${plural(backlog, 'unpublished item')} or more. ${lift}`);
  }
  try {
    const listed = readTopics(root, type);
    const used = await store.getMany(listed.map(topic => topicKey(name, topic)));
    const topic = listed.find((_, index) => !used[index]);
    const place = typeof topics === 'string' ? topics : `content.${name}.topics in pipeline.yaml`;
    return topic ? { topic } : lull('topics', `No topic is left. Add some to ${place}.`);
  } catch (error) {
    if (error instanceof MoaiError && error.exitCode === 2) return lull('topics', error.message);
    throw error;
  }
}

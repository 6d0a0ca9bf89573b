// Takes a topic into the pipeline, as an item whose first version is the topic itself.

import type { Item } from '../../pipeline/item.ts';
import type { Project } from '../../project/open-project.ts';
import { findSecrets, maskIn } from '../../review/find-secrets.ts';
import { combine } from '../../store/commits.ts';
import { keys } from '../../store/keys.ts';
import type { Commit } from '../../store/store.ts';
import { newVersion } from '../../store/versions.ts';
import { fold } from '../../text/fold.ts';
import { hash } from '../../text/hash.ts';
import { creating } from './create-item.ts';

const longestTitle = 120;

/** Holds the id of the latest item on this topic, however it was spelled. */
export const topicKey = (type: string, topic: string): string => keys.topic(fold(type), hash(fold(topic)));

/** The commit that queues a topic and marks it as used. `how` ends the log's sentence. */
export async function queueing(
  project: Project,
  type: string,
  topic: string,
  how = '',
): Promise<{ commit: Commit; item: Item }> {
  const [line = ''] = maskIn(topic, findSecrets(topic)).split(/\r?\n/);
  const title = [...line].slice(0, longestTitle).join('');
  const bundle = { name: 'topic.md', draft: Buffer.from(topic), images: [] };
  const { version, writes } = newVersion(bundle, title, 'topic');
  const source = { path: 'a topic', content: version.content };
  const text = `Queued a topic as ${type}${how}: ${title}`;
  const { commit, item } = await creating(project, { type, source }, version, text);
  return { commit: combine(commit, { writes: { ...writes, [topicKey(type, topic)]: item.id } }), item };
}

import { readAgentFile } from '../claude/agent-file.ts';
import { badInput } from '../errors.ts';
import { stepOf } from '../pipeline/next-step.ts';
import { specType } from '../pipeline/spec.ts';
import { type Config, contentType, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import type { Intake } from '../steps/intake/intake.ts';
import { queueing, topicKey } from '../steps/intake/write-intake.ts';
import { loadJudge } from '../steps/judging/judge.ts';
import { noWriter, skillPathOf } from '../steps/write.ts';
import { transact } from '../store/commits.ts';
import { readItem } from '../store/items.ts';

/** The configuration, if it has a writer. */
export function requireWriter({ root }: Project): Config {
  const config = loadConfig(root);
  if (config.agent === 'none') throw badInput(noWriter);
  return config;
}

/** Queues a topic for the writer. What would stop it later is reported now, while someone is there to hear it. */
export async function queueTopic(project: Project, given: string, typeName?: string): Promise<Intake> {
  const { root, store } = project;
  const topic = given.trim();
  if (topic === '') throw badInput('The topic is empty. Say what to write about.');
  if (typeName === specType) throw badInput('A SPEC is planned, not written. Run "moai spec new REQUEST".');
  const config = requireWriter(project);
  const type = contentType(config, typeName);
  loadJudge(root, config, type);
  readAgentFile(root, skillPathOf(type));
  return transact<Intake>(store, async () => {
    const { commit, item } = await queueing(project, type.name, topic);
    const id = await store.get<number>(topicKey(type.name, topic));
    const earlier = id && (await readItem(store, id.value)).value;
    if (earlier && stepOf(earlier) === 'write') return { result: { outcome: 'known', item: earlier } };
    return { commit, result: { outcome: 'queued', item } };
  });
}

export const describeTopic = ({ outcome, item }: Intake): string =>
  outcome === 'known'
    ? `Item ${item.id} has this topic already.`
    : `Item ${item.id} waits for the writer, as ${item.type}.`;

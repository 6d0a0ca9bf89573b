import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { cannotDo } from '../errors.ts';
import { asOperator } from '../project/accepted.ts';
import { stampOf } from '../project/open-project.ts';
import { proposalsFolder } from '../project/proposal-files.ts';
import { replaceFile } from '../project/replace-file.ts';
import { obstacleToMerge, type Proposal, readProposal } from '../steps/constitution/proposal.ts';
import { openAsk } from '../store/asks.ts';
import { keys } from '../store/keys.ts';
import { afterAccepting } from './accept.ts';
import type { Answering } from './answering.ts';

export async function answerProposal({ project, ask, answer, settle }: Answering<Proposal>): Promise<void> {
  if (!answer.approved) return settle({ writes: { [keys.declined(ask.subject)]: ask.id } });
  const { root, store } = project;
  const { source, target, text } = ask.data;
  const requireMergeable = () => {
    const obstacle = obstacleToMerge(root, ask.data);
    if (obstacle)
      throw cannotDo(`Request ${ask.id} was not merged. ${obstacle} To drop it: moai reject ${ask.id}`);
  };
  requireMergeable();
  await settle();
  try {
    await asOperator(project, () => {
      requireMergeable();
      replaceFile(join(root, target), Buffer.from(text));
    });
  } catch (error) {
    // The request may hold the only copy.
    await openAsk(store, ask, stampOf(project));
    throw error;
  }
  const isAsMerged =
    source.startsWith(proposalsFolder) && readProposal(root, ask.data).proposal.text === text;
  if (isAsMerged) rmSync(join(root, source), { force: true });
  await afterAccepting(project, [target]);
}

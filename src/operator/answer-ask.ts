import { badInput } from '../errors.ts';
import type { Answer, Ask, AskKind } from '../pipeline/ask.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { answering, readAsk } from '../store/asks.ts';
import { combine } from '../store/commits.ts';
import { vouching } from '../store/history.ts';
import type { Commit } from '../store/store.ts';
import { answerConstitution } from './accept.ts';
import { answerProposal } from './answer-proposal.ts';
import { answerTool } from './answer-tool.ts';
import { answerTurn } from './answer-turn.ts';
import { answerUnconfirmed } from './answer-unconfirmed.ts';
import type { Answering } from './answering.ts';

/** What an answer does, by the kind of its request. */
const handlers: Record<AskKind, (answering: Answering<never>) => Promise<void>> = {
  tool: answerTool,
  commit: answerTool,
  turn: answerTurn,
  constitution: answerConstitution,
  proposal: answerProposal,
  unconfirmed: answerUnconfirmed,
  schedule: ({ answer, settle }) => settle(answer.approved ? vouching : {}),
};

/** Answers a request such as `r12`. Of several answers, only the first counts. */
export async function answerAsk(project: Project, id: string, answer: Answer): Promise<Ask> {
  const { store } = project;
  const read = await readAsk<never>(store, id);
  const ask = read.value;
  if (answer.always && !ask.always) {
    throw badInput(`Request ${ask.id} can be approved only once. Leave out --always.`);
  }
  const settle = async (also: Commit = {}) => {
    if ((await store.commit(combine(answering(read, answer, stampOf(project)), also))) !== undefined) return;
    throw badInput(
      `Request ${ask.id} was answered or changed meanwhile. Run "moai inbox" to see what waits.`,
    );
  };
  await handlers[ask.kind]({ project, ask, answer, settle });
  return ask;
}

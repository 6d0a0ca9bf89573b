import { cannotDo } from '../errors.ts';
import { stampOf } from '../project/open-project.ts';
import { combine } from '../store/commits.ts';
import { leavingAnswer, type ToolAskData } from '../store/tool-answers.ts';
import { allowing } from '../store/tool-rules.ts';
import type { Answering } from './answering.ts';
import { sweepSessions } from './close-sessions.ts';

/** Leaves the answer for the agent, which need not be running now. */
export async function answerTool({ project, ask, answer, settle }: Answering<ToolAskData>): Promise<void> {
  if ((await sweepSessions(project)).includes(ask.data.sessionId)) {
    throw cannotDo(
      `Request ${ask.id} is withdrawn, since its session has ended. Run "moai claude --continue" to go on.`,
    );
  }
  const rule = answer.approved && answer.always ? ask.always : undefined;
  await settle(combine(leavingAnswer(ask.subject, answer), rule ? allowing(rule, stampOf(project)) : {}));
}

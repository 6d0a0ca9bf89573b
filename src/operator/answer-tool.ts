import { cannotDo } from '../errors.ts';
import type { Project } from '../project/open-project.ts';
import { stampOf } from '../project/open-project.ts';
import { combine } from '../store/commits.ts';
import { hasDied } from '../store/runners.ts';
import { forgetSession, readAllSessions } from '../store/sessions.ts';
import { askerPrefix, closeToolAsks, leavingAnswer, type ToolAskData } from '../store/tool-answers.ts';
import { allowing } from '../store/tool-rules.ts';
import type { Answering } from './answering.ts';

/** Takes away the record and the requests of a `moai claude` that has ended. */
export async function closeSession(project: Project, sessionId: string): Promise<void> {
  await closeToolAsks(project.store, askerPrefix({ sessionId }), 'Its session has ended.', stampOf(project));
  await forgetSession(project.store, sessionId);
}

/** Clears away what killed sessions have left in the store, and returns their ids. */
export async function sweepSessions(project: Project): Promise<string[]> {
  const dead = (await readAllSessions(project.store)).filter(hasDied).map(({ id }) => id);
  for (const id of dead) await closeSession(project, id);
  return dead;
}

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

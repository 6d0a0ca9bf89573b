import { type Project, stampOf } from '../project/open-project.ts';
import { hasDied } from '../store/runners.ts';
import { forgetSession, readAllSessions } from '../store/sessions.ts';
import { askerPrefix, closeToolAsks } from '../store/tool-answers.ts';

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

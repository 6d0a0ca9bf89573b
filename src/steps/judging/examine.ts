// The machine checks: a rubric's own, and the one that needs to know what has been published.
import { agentEnv } from '../../claude/agent-env.ts';
import { loadConfig } from '../../project/config.ts';
import { runChecks } from '../../review/run-checks.ts';
import { openPublished } from './neighbours.ts';
import type { Subject } from './subject.ts';

export async function examine(
  subject: Subject,
  signal?: AbortSignal,
  published = openPublished(subject.project.store),
) {
  const { project, rubric, destinations, bundle, draft, spec } = subject;
  const { root } = project;
  const env = rubric.checks.commands.length > 0 ? agentEnv(project.env, loadConfig(root)) : {};
  const own = await runChecks({ draft, bundle, rubric, destinations, root, env, signal }, spec?.id);
  if (spec || (await published.isEmpty())) return { findings: own, nearest: [] };
  const { nearest, duplicates } = await published.neighboursOf(subject);
  return { findings: [...own, ...duplicates], nearest };
}

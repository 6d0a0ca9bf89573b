// What an agent and its operator are told of the sandbox, so that neither tries again all night.
import { repositoryOf } from '../claude/settings-places.ts';
import { type Bounds, blockedHost } from '../policy/bounds.ts';
import { defaultRules } from '../policy/rules/defaults.ts';
import type { Trace } from '../policy/trace.ts';
import { sandboxObstacle } from '../workspace/sandbox-support.ts';

const rulesThatLogIn = ['git-push', 'release', 'deploy'];

export const noCredentials =
  'The agent is in the sandbox and has none of your credentials, so this fails wherever it needs a login, even if you approve. Run it in your own terminal.';

export const lacksCredentials = (trace: Trace, env: NodeJS.ProcessEnv): boolean =>
  defaultRules.some(rule => rulesThatLogIn.includes(rule.name) && rule.when(trace)) && !sandboxObstacle(env);

/** Why git cannot commit from a sandbox around this folder. */
export function commitObstacle(folder: string): string | undefined {
  const top = repositoryOf(folder) ?? folder;
  if (top === folder) return undefined;
  return `"git add" and "git commit" fail in the sandbox, since the repository begins above the project, in ${top}.`;
}

export function sandboxNote({ writable: [top = ''], hosts }: Bounds): string {
  return [
    `Your shell is in a sandbox. It writes only in ${top} and $TMPDIR, and reaches ${hosts.join(', ') || 'no host'}.`,
    `If another host is blocked, say so in these words: ${blockedHost('HOST')}`,
    'It has no credentials, so "git push" and publishing fail even when approved. Give the person the command to run in their own terminal.',
    commitObstacle(top) ?? [],
  ]
    .flat()
    .join(' ');
}

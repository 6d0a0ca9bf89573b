import { anchored, permissionRules } from '../claude/deny-rules.ts';
import { readAllSettings } from '../claude/settings-places.ts';
import type { GuardContext, UserRule } from '../policy/call.ts';
import { teamRules } from '../policy/team-rules.ts';

/**
 * The deny and ask rules in Claude Code's settings, read afresh for every call. Those that moai wrote
 * are left out: the guard has rules of its own for them, which give better reasons.
 */
export function userRules(root: string, env: NodeJS.ProcessEnv): Pick<GuardContext, 'deny' | 'ask'> {
  const files = readAllSettings(root, env);
  const rulesOf = (list: 'deny' | 'ask'): UserRule[] => {
    const own = new Set(teamRules[list].flatMap(rule => [rule, anchored(rule, root)]));
    return files.flatMap(({ path, base, settings }) =>
      permissionRules(settings, list, path)
        .filter(text => base !== root || !own.has(text))
        .map(text => ({ text, base })),
    );
  };
  return { deny: rulesOf('deny'), ask: rulesOf('ask') };
}

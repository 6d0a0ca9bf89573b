import { realpathSync } from 'node:fs';
import { guardContext } from '../../gates/guard-context.ts';
import { guard } from '../../policy/guard.ts';
import { killSwitch } from '../../project/kill-switch.ts';
import { findRoot } from '../../project/paths.ts';
import { type Flags, report, warn } from '../output.ts';

export async function explain(command: string, flags: Flags): Promise<void> {
  const cwd = realpathSync(process.cwd());
  const root = findRoot(cwd);
  const context = await guardContext(root ?? cwd, process.env, { noProject: !root });
  const ruling = guard({ tool: 'Bash', input: { command }, cwd }, context);
  warn(killSwitch(context.root, process.env)?.reason);
  report(flags, ruling, () =>
    ruling.decision === 'none'
      ? ["none: the guard has no objection, so Claude Code's own rules decide."]
      : [`${ruling.decision} (${ruling.rule}): ${ruling.reason}`],
  );
}

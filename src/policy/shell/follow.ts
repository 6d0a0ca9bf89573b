import { parse } from 'unbash';
import { mayLoseBranches } from '../programs/git-checkout.ts';
import { knows, run } from '../programs/run.ts';
import { type Trace, unknown } from '../trace.ts';
import type { Scope, Shell } from './scope.ts';
import { followUncalled, walk } from './walk.ts';

const baseFuel = 400_000;

function startScope(trace: Trace, cwd: string, size: number): Scope {
  const { home, root, workspace } = trace.context;
  const shell: Shell = {
    trace,
    run,
    knows,
    follow: walk,
    followText: (text, scope) => walk(parse(text), scope),
    functions: new Map(),
    files: new Map(),
    unlessBranch: [],
    depth: 0,
    fuel: baseFuel + 4 * size,
  };
  const known = {
    HOME: home,
    TMPDIR: '/tmp',
    IFS: ' \t\n',
    SHELL: 'sh',
    CLAUDE_PROJECT_DIR: workspace ?? root,
  };
  const variables = new Map(Object.entries(known).map(([name, value]) => [name, [value]]));
  return { shell, variables, cwd, strays: [], stdin: unknown };
}

/** Adds to the trace all that a command line would do. */
export function followShell(trace: Trace, cwd: string, text: string): void {
  const scope = startScope(trace, cwd, text.length);
  // A NUL would end the text for some readers and not for others.
  if (text.includes('\0')) trace.signs.add('unparsed');
  try {
    scope.shell.followText(text, scope);
    for (const defined of scope.shell.functions.values()) {
      if (defined.state !== 'unused') continue;
      defined.state = 'running';
      followUncalled(defined.body, scope);
    }
  } catch (error) {
    // Arithmetic and tests can nest until the stack ends.
    if (!(error instanceof RangeError)) throw error;
    trace.signs.add('too-deep');
  }
  const { unlessBranch } = scope.shell;
  if (unlessBranch.length > 0 && mayLoseBranches(trace))
    for (const each of unlessBranch) trace.touches.push(each);
}

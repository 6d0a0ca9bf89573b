import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { repositoryOf } from '../claude/settings-places.ts';
import { loadConfig } from '../project/config.ts';
import { confinementOf } from '../project/confinement.ts';
import { paths } from '../project/paths.ts';
import { isInside } from '../project/shown-path.ts';
import type { CheckResult } from '../store/gate-results.ts';
import type { Condition } from '../store/goals.ts';
import { runConfined } from '../workspace/run-confined.ts';
import type { HookSetting } from './hook-setting.ts';

export interface Place {
  readonly cwd: string;
  readonly signal?: AbortSignal;
}

/** The end of the output says what failed, and the rest would only fill a model's context. */
const charactersShown = 4000;

export const notFound = 127;

function tailOf(output: string): string {
  const text = stripVTControlCharacters(output).trim();
  if (text.length <= charactersShown) return text;
  return `[Only the last ${charactersShown} characters are shown.]\n${text.slice(-charactersShown)}`;
}

function causeOf(code: number | null, wanted: number, timeLimit: number | false): string {
  if (timeLimit)
    return `It did not end in ${timeLimit} s. Fix it, or raise limits.checkSeconds in ${paths.pipeline}.`;
  if (code === notFound) return 'It, or a program that it runs, is not installed (exit code 127).';
  if (code === null) return 'A signal ended it.';
  return `It ended with exit code ${code}${wanted === 0 ? '' : `, not ${wanted}`}.`;
}

/** A clone or a worktree is all that a command in it may write. */
function workspaceFor({ root, workspace }: HookSetting, cwd: string): string | undefined {
  if (workspace && isInside(workspace, cwd)) return workspace;
  const top = repositoryOf(cwd);
  if (top !== repositoryOf(root)) return top;
  return isInside(join(root, paths.work), cwd) ? cwd : undefined;
}

/** Runs a command within the agent's own bounds and the time limit for checks. */
export async function runCondition(
  setting: HookSetting,
  { command, exits }: Condition,
  { cwd, signal }: Place,
): Promise<CheckResult & { readonly code: number | null }> {
  const { checkSeconds } = loadConfig(setting.root).limits;
  const confinement = confinementOf(setting.root, setting.env, workspaceFor(setting, cwd));
  const timeoutMs = checkSeconds * 1000;
  const { code, output, timedOut } = await runConfined(command, { ...confinement, cwd, signal, timeoutMs });
  const passed = code === exits;
  const cause = passed ? '' : causeOf(code, exits, timedOut && checkSeconds);
  return { command, passed, code, output: `${tailOf(output)}\n${cause}`.trim() };
}

export const failuresIn = (results: readonly CheckResult[]): string =>
  results.flatMap(({ command, passed, output }) => (passed ? [] : `$ ${command}\n${output}`)).join('\n\n');

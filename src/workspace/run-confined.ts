// Runs a command on what an agent wrote, within the agent's own bounds.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cannotDo } from '../errors.ts';
import { type Bounds, blockedHost, cacheExports } from '../policy/bounds.ts';
import { trustedPath } from '../system/find-program.ts';
import { shellWord } from '../text/shell-word.ts';
import { type Ended, type RunLimits, runToEnd } from './run-to-end.ts';
import { sandboxObstacle } from './sandbox-support.ts';
import { withSandbox } from './with-sandbox.ts';

/** What `confinementOf` says of a project. */
export interface Confinement extends Bounds {
  /** The project, or the agent's workspace in it. */
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;
  /** Without a sandbox nothing may run. */
  readonly required: boolean;
  /** The sandbox searches for files to protect with ripgrep. */
  readonly ripgrep: { readonly command: string; readonly argv0?: string };
}

export interface ConfinedRun extends Confinement, RunLimits {
  readonly cwd: string;
}

/** The library keeps one sandbox for a whole process, so each command gets a process of its own. */
const runtime = () =>
  createRequire(join(import.meta.dirname, 'moai')).resolve('@anthropic-ai/sandbox-runtime/dist/cli.js');

const settingsOf = ({ hosts, writable, readOnly, hidden, ripgrep }: Confinement, temporary: string) => ({
  network: { allowedDomains: hosts, deniedDomains: [] },
  filesystem: { allowWrite: [...writable, temporary], denyWrite: readOnly, denyRead: hidden },
  ripgrep,
});

/** The library names a host that it blocks only in its debug output, which is kept apart from the command's. */
const blockedIn = (log: string): string[] => [
  ...new Set(
    log
      .match(/(?<=Connection blocked to |HTTP request blocked to )\S+/g)
      ?.map(host => host.replace(/:(80|443)$/, '')),
  ),
];

async function runInSandbox(command: string, run: ConfinedRun, scratch: string): Promise<Ended> {
  const settings = join(scratch, 'settings.json');
  const temporary = join(scratch, 'tmp');
  mkdirSync(temporary);
  writeFileSync(settings, JSON.stringify(settingsOf(run, temporary)));
  const script = [
    'exec 2>&1',
    'unset SRT_DEBUG',
    `export PATH=${shellWord(run.env.PATH ?? '')}`,
    cacheExports,
    `cd ${shellWord(run.cwd)} && /bin/sh -c ${shellWord(command)}`,
    // The library takes a command that a signal ended for a success.
    'exit $?',
  ].join('\n');
  const env = {
    ...run.env,
    PATH: trustedPath(run.env, run.writable),
    TMPDIR: scratch,
    CLAUDE_CODE_TMPDIR: temporary,
  };
  const args = [runtime(), '--debug', '--settings', settings, '-c', script];
  const ended = await runToEnd(process.execPath, args, { ...run, cwd: run.root, env, scratch });
  const fault = /^(?:Error|bwrap): .*/m.exec(ended.errors)?.[0];
  if (fault && ended.code !== 0 && !ended.timedOut) {
    throw cannotDo(`The sandbox could not run "${command}" (${fault}). Run "moai sandbox verify".`);
  }
  const notes = blockedIn(ended.errors).map(host => `\n${blockedHost(host)}`);
  return { ...ended, output: ended.output + notes.join('') };
}

/** Runs a shell command. All that it started ends with it, or with moai. Throws if it is aborted. */
export async function runConfined(command: string, run: ConfinedRun) {
  const obstacle = sandboxObstacle(run.env);
  if (obstacle && run.required)
    throw cannotDo(`"${command}" was not run: ${obstacle.cause}. ${obstacle.fix}`);
  const scratch = mkdtempSync(join(tmpdir(), 'moai-run-'));
  try {
    const { code, output, timedOut } = obstacle
      ? await runToEnd('/bin/sh', ['-c', `exec 2>&1\n${command}`], { ...run, scratch })
      : await withSandbox(run, run.root, run.env, bounded => runInSandbox(command, bounded, scratch));
    return { code, output, timedOut, confined: !obstacle };
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

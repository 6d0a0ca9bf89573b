import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathWithoutClaude } from '../tests/support/claude.ts';
import { cli } from '../tests/support/command.ts';
import { type Process, timeProcess } from './measure.ts';

const base = realpathSync(mkdtempSync(join(tmpdir(), 'moai-bench-')));

export const scratchFolder = (): string => mkdtempSync(join(base, 'run-'));

export const removeScratch = (): void => rmSync(base, { recursive: true, force: true, maxRetries: 5 });

export function put(root: string, name: string, content: string): string {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export const timeMoai = (args: readonly string[], options: Process): Promise<number> =>
  timeProcess(process.execPath, [cli, ...args], options);

/** A project just as `moai init` makes it. */
export async function newProject(env: NodeJS.ProcessEnv, ...flags: string[]): Promise<Process> {
  const project = { cwd: scratchFolder(), env };
  await timeMoai(['init', '--yes', ...flags], project);
  return project;
}

/** An environment built from nothing, with no `claude` in it. */
export const plainEnv = (): Record<string, string> => ({
  PATH: pathWithoutClaude(base),
  HOME: base,
  LANG: 'C.UTF-8',
});

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { scriptedEnv } from './claude.ts';
import { startMoai } from './command.ts';
import { scratch } from './scratch.ts';

/** Every file with its bytes, and every folder, without git's own. */
export const treeOf = (root: string): Record<string, string> =>
  Object.fromEntries(
    readdirSync(root, { recursive: true, encoding: 'utf8' })
      .filter(name => !/(^|\/)\.git(\/|$)/.test(name))
      .map(name => [
        name,
        statSync(join(root, name)).isFile() ? readFileSync(join(root, name), 'latin1') : '/',
      ]),
  );

export const jsonAt = (root: string, name: string) => JSON.parse(readFileSync(join(root, name), 'utf8'));

/** A person with a home of their own, whose commands fail the test unless they succeed. */
export function newUser(url = 'http://127.0.0.1:9') {
  const home = scratch();
  const env = scriptedEnv(url, home);
  const attempt = (cwd: string, ...args: string[]) => startMoai(args, { cwd, env }).ended;
  async function moai(cwd: string, ...args: string[]) {
    const ended = await attempt(cwd, ...args);
    if (ended.code !== 0)
      throw new Error(`moai ${args.join(' ')} exited with ${ended.code}: ${ended.stderr}`);
    return ended;
  }
  const git = (cwd: string, ...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  return { home, env, attempt, moai, git };
}

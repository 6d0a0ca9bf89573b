import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { scratch, writeFiles } from './scratch.ts';

/** A bare repository with a `main` branch, and someone else who pushes to it. */
export function gitSite(files: Record<string, string | Buffer> = { 'README.md': 'A site.\n' }) {
  const home = scratch();
  const url = join(home, 'site.git');
  const work = scratch();
  const identity = ['-c', 'user.name=Someone', '-c', 'user.email=someone@example.com'];
  const gitIn = (cwd: string, ...args: string[]) =>
    execFileSync('git', [...identity, ...args], {
      cwd,
      env: { PATH: process.env.PATH, HOME: home },
      stdio: 'pipe',
    });
  const lines = (...args: string[]) =>
    gitIn(url, ...args)
      .toString()
      .split('\n')
      .filter(Boolean);
  gitIn(home, 'init', '--bare', '-b', 'main', url);
  gitIn(work, 'init', '-b', 'main');
  function push(changed: Record<string, string | Buffer>) {
    if (lines('branch').length > 0) gitIn(work, 'pull', url, 'main');
    writeFiles(work, changed);
    gitIn(work, 'add', '-A');
    gitIn(work, 'commit', '-m', 'By hand');
    gitIn(work, 'push', url, 'main');
  }
  push(files);
  return {
    url,
    push,
    gitIn,
    bytes: (path: string) => gitIn(url, 'show', `main:${path}`),
    read: (path: string) => gitIn(url, 'show', `main:${path}`).toString(),
    /** The subjects of its commits, the newest first. */
    log: () => lines('log', '--format=%s', 'main'),
    lastChanged: () => lines('-c', 'core.quotePath=false', 'show', '--name-only', '--format=', 'main'),
  };
}

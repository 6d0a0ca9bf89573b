// A terminal that is closed under the console, as when a window or an SSH connection goes.
import { type IPty, spawn } from '@lydell/node-pty';
import { expect, onTestFinished, test } from 'vitest';
import { liveRunners } from '../../src/operator/status.ts';
import { hasDied } from '../../src/store/runners.ts';
import { cli } from '../support/command.ts';
import { article, openSite } from '../support/site.ts';

test.each([
  ['one SIGHUP', 'exec "$@"', false],
  ['no SIGHUP', 'trap "" HUP; "$@"; :', false],
  ['more from the shell above it', 'exec "$@"', true],
])('a hang-up during a review, with %s, ends the console and charges nothing', async (_, script, repeats) => {
  const site = await openSite({ critic: () => new Promise(() => {}) });
  await site.submit('a.md', article('Slow'));
  const options = { cwd: site.root, env: { ...site.env, TERM: 'xterm' } };
  // The library's types leave out the one call that closes the terminal's far end.
  const terminal = spawn('/bin/sh', ['-c', script, 'sh', process.execPath, cli], options) as IPty & {
    destroy(): void;
  };
  await expect.poll(() => site.reviews().length).toBe(1);
  const [runner] = await liveRunners(site.project);
  if (!runner) throw new Error('The console started no runner.');
  onTestFinished(() => void (hasDied(runner) || process.kill(runner.pid, 'SIGKILL')));

  terminal.destroy();
  const hasEnded = () => {
    if (repeats) terminal.kill('SIGHUP');
    return hasDied(runner);
  };
  await expect.poll(hasEnded, { interval: 1 }).toBe(true);
  expect(await site.project.store.count({ prefix: 'runner/' })).toBe(0);
  expect(await site.item()).toMatchObject({ errors: 0, crashes: 0, repairs: 0 });
});

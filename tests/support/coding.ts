import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { type CoderJob, type CoderOptions, runCoder } from '../../src/agents/coder.ts';
import { type Reply, startScriptedModel } from '../../src/claude/scripted-model.ts';
import { answerAsk } from '../../src/operator/answer-ask.ts';
import type { Answer } from '../../src/pipeline/ask.ts';
import { readAsk } from '../../src/store/asks.ts';
import { shelves } from '../../src/store/keys.ts';
import { openSite, type SiteOptions } from './site.ts';

export const bash = (command: string, description = 'A step'): Reply => ({
  tool: 'Bash',
  input: { command, description },
});

export const limits = { turns: 30, seconds: 100, silenceSeconds: 60, launchUsd: 20 };

export function isRunning(pid: number): boolean {
  const stat = `/proc/${pid}/stat`;
  try {
    process.kill(pid, 0);
    return !existsSync(stat) || !/\) Z /.test(readFileSync(stat, 'utf8'));
  } catch {
    return false;
  }
}

/** In the sandbox a process does not know its own id, so it is found by a length of sleep that no other has. */
export function sleeper() {
  const seconds = `300.${randomInt(1e9)}`;
  const all = () => execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' }).split('\n');
  return {
    command: `sleep ${seconds}`,
    count: () => all().filter(line => line === `sleep ${seconds}`).length,
  };
}

/** A git project with a bare remote, in which the real `claude` plays the steps that it is given. */
export async function openCodingSite(options: SiteOptions = {}) {
  const site = await openSite(options);
  const { project, root, env } = site;
  let steps: Reply[] = [];
  const model = await startScriptedModel(
    ({ tools }) => (tools.length > 0 && steps.shift()) || { text: 'All done.' },
  );
  onTestFinished(() => model.close());
  env.ANTHROPIC_BASE_URL = model.url;

  // Inside the project, since the sandbox lets an agent write nowhere else.
  const remote = join(root, '.git/remote');
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, env, encoding: 'utf8' }).trim();
  git('init', '-q', '-b', 'main');
  git('init', '-q', '--bare', remote);
  git(
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '-q',
    '--allow-empty',
    '-m',
    'Start',
  );
  git('remote', 'add', 'origin', remote);

  const inbox = async () =>
    (await project.store.list<{ id: string }>({ prefix: shelves.requests, limit: 100 })).map(
      row => row.value.id,
    );

  return {
    ...site,
    model,
    inbox,
    play(...next: Reply[]) {
      steps = next;
    },
    has: (path: string) => existsSync(join(root, path)),
    pushed: () => git('ls-remote', '--heads', 'origin').match(/(?<=refs\/heads\/).+/g) ?? [],
    results: () => model.requests.findLast(({ tools }) => tools.length > 0)?.toolResults ?? [],
    /** Waits for a request to be in the inbox. */
    async request(id: string) {
      await expect.poll(inbox).toContain(id);
      return (await readAsk(project.store, id)).value;
    },
    answer: (id: string, answer: Answer) => answerAsk(project, id, answer),
    code(job: Partial<CoderJob> = {}, more: Partial<CoderOptions> = {}) {
      const stop = new AbortController();
      const run = runCoder(
        { project, cwd: root, prompt: 'Do the work.', ...job },
        { env, model: { model: 'sonnet', effort: 'low' }, limits, signal: stop.signal, ...more },
      );
      onTestFinished(async () => {
        stop.abort();
        await run;
      });
      return run;
    },
  };
}

import { expect, onTestFinished } from 'vitest';
import { openProject } from '../../src/project/open-project.ts';
import { startMoai } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { type Seed, seedItems } from '../support/seed.ts';
import { newUser } from '../support/set-up.ts';

export async function newSite(seeds: readonly Seed[] = []) {
  const user = newUser();
  const root = scratch();
  await user.moai(root, 'init', '--yes');
  async function add(more: readonly Seed[]) {
    const project = openProject(root, user.env);
    await seedItems(project, more).finally(() => project.store.close());
  }
  await add(seeds);
  const status = async () => JSON.parse((await user.moai(root, 'status', '--json')).stdout);
  return { ...user, root, add, status };
}

export async function addressOf(output: { stdout: string }): Promise<{ url: string; port: number }> {
  await expect.poll(() => output.stdout).toContain('\n');
  return JSON.parse(output.stdout);
}

/** Starts `moai web` on a free port, until the test ends. */
export async function serve({ root, env }: { root: string; env: NodeJS.ProcessEnv }, flags = ['--no-open']) {
  const { child, output, ended } = startMoai(['web', '--port', '0', '--json', ...flags], { cwd: root, env });
  const stop = () => {
    child.kill();
    return ended;
  };
  onTestFinished(async () => void (await stop()));
  const { url, port } = await addressOf(output);
  return { url, port, token: url.split('#token=')[1] ?? '', output, stop };
}

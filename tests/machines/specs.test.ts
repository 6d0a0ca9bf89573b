import { expect, test } from 'vitest';
import { approve } from '../../src/operator/answer.ts';
import { watchOutages } from '../../src/runner/outage.ts';
import { announce } from '../../src/runner/presence.ts';
import { bash } from '../support/coding.ts';
import { useMachines } from '../support/machines.ts';
import { commit, greeting, implement, openSpecSite, specId, write } from '../support/spec-runs.ts';
import { specFiles, under } from '../support/specs.ts';

const share = useMachines();
const folder = `.moai/specs/${specId}`;

/** The SPEC is added on the laptop and audited on the server, whose copy from git is older. */
async function audited() {
  const site = await openSpecSite({ files: under(folder, { ...specFiles(), 'notes.md': 'Old.\n' }) });
  const machines = await share(site);
  machines.laptop.write(under(folder, { 'notes.md': 'New.\n' }));
  await machines.laptop.moai('spec', 'add', folder);
  await machines.server.run();
  return { site, ...machines };
}

test('a run that began on one machine goes on from its commits on another, and is merged on the laptop', async () => {
  const { site, database, laptop, server } = await audited();
  await approve(laptop.project, '1-1');
  let hasStalled = false;
  const stall = () => {
    hasStalled = true;
    return new Promise<never>(() => {});
  };
  site.play('coder', [
    write('greet.js', 'console.log(process.env);'),
    bash('node greet.js'),
    ...implement,
    stall,
  ]);
  const stop = laptop.serve();
  await expect.poll(() => hasStalled).toBe(true);
  await stop();
  // While a runner on the laptop is alive, the SPEC is left to it.
  const idle = await announce(laptop.project, watchOutages(new AbortController().signal), () => {});
  await server.run();
  expect((await server.item()).spec?.run?.machine).toBe('laptop');
  await idle.leave();
  const seen = JSON.stringify(site.requestsOf('coder').at(-1)?.body);
  expect(seen).toContain('MOAI_MACHINE');
  expect(seen).not.toContain(new URL(database.url).password);

  site.play('coder', [write('more.js', '// more\n'), commit('feat: more')]);
  await server.run();
  expect(await server.item()).toMatchObject({ stage: 'done', errors: 0, versions: { length: 1 } });
  expect(server.read(`${folder}/notes.md`)).toBe('Old.\n');

  expect((await laptop.moai('spec', 'diff', specId)).stdout).toContain('more.js');
  expect(await laptop.moai('spec', 'merge', specId)).toMatchObject({ code: 0, stderr: '' });
  expect(['greet.js', 'more.js', `${folder}/notes.md`].map(laptop.read)).toEqual([
    greeting,
    '// more\n',
    'New.\n',
  ]);
});

test('a folder that changed on the laptop voids the request there, and is audited again', async () => {
  const { laptop, server } = await audited();
  laptop.write(under(folder, { 'notes.md': 'Newer.\n' }));
  await expect(approve(laptop.project, '1-1')).rejects.toThrow('has changed');
  await server.run();
  expect(await approve(laptop.project, '1-2')).toMatchObject({ stage: 'running', versions: { length: 2 } });
});

test('a checkout with no remote holds the SPEC and says so', async () => {
  const { laptop, server } = await audited();
  await approve(laptop.project, '1-1');
  server.git('remote', 'remove', 'origin');
  await server.run();
  expect(await server.item()).toMatchObject({
    stage: 'held',
    reason: expect.stringContaining('git remote add origin'),
  });
});

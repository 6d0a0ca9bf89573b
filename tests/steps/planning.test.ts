// From a request or a folder to the Kickoff Approval, with the real claude.
import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { approve, reject } from '../../src/operator/answer.ts';
import { override } from '../../src/operator/decide.ts';
import { addSpec, newSpec } from '../../src/operator/spec.ts';
import { loadConfig } from '../../src/project/config.ts';
import { kickoffObstacle } from '../../src/steps/spec/kickoff.ts';
import { approvedSpec, specNamed } from '../../src/store/specs.ts';
import { acceptAll } from '../support/accepted-site.ts';
import { openSite } from '../support/site.ts';
import { planningFiles, specFiles, under, writing } from '../support/specs.ts';

const home = '.moai/specs/SPEC-GREET-001';
const checks = 'setup: npm ci\nchecks: [npm test]';

async function open(files = {}, options = {}) {
  const site = await openSite({ config: checks, ...options, files: { ...planningFiles, ...files } });
  return { ...site, add: (dir = home) => addSpec(site.project, join(site.root, dir)) };
}

test('a request is planned and audited, and its kickoff request shows the plan, the audit and the commands', async () => {
  const site = await open({}, { planner: request => writing(request, specFiles()) });
  expect((await site.moai('spec', 'new', 'Greet', 'people')).stdout).toContain(
    'Item 1 waits for the planner',
  );
  await site.run();
  expect(site.read(`${home}/plan.md`)).toBe(specFiles()['plan.md']);
  const [audit] = site.reviews();
  expect(audit).toMatchObject({ tools: [], text: expect.stringContaining('Greet people') });
  expect(audit.body.model).toContain('opus');
  expect((await site.moai('inbox')).stdout).toMatch(/1-1 +kickoff +SPEC-GREET-001 Greeting/);
  const { stdout } = await site.moai('show', 'spec-greet-001');
  for (const part of ['$ npm ci', '$ npm test', '$ node greet.js', 'auditor: PASS', 'Add greet.js'])
    expect(stdout).toContain(part);

  expect(await approvedSpec(site.project.store, await site.item())).toBeUndefined();
  expect(await approve(site.project, 'SPEC-GREET-001')).toMatchObject({ stage: 'running' });
  expect(
    await approvedSpec(site.project.store, await specNamed(site.project.store, 'SPEC-GREET-001')),
  ).toEqual({
    id: 'SPEC-GREET-001',
    files: specFiles(),
    commands: { setup: ['npm ci'], checks: ['npm test'], acceptance: ['node greet.js'] },
  });
});

test('a planner has no shell and cannot change code, and one that writes no plan is an error', async () => {
  const tools = new Set();
  const site = await open({}, { tier: 'fully-autonomous' });
  site.script.planner = request => {
    for (const tool of request.tools) tools.add(tool);
    const input = { file_path: join(site.root, 'index.js'), content: 'x' };
    return request.toolResults.length > 0 ? { text: 'Done.' } : { tool: 'Write', input };
  };
  await newSpec(site.project, 'Greet');
  await site.run();
  expect(tools).not.toContain('Bash');
  expect(site.read('index.js')).toBeUndefined();
  expect(await site.item()).toMatchObject({
    stage: 'held',
    reason: expect.stringContaining('wrote no spec.md'),
  });
});

test("planners that choose one id get ids of their own, and nobody's folder is written over", async () => {
  const site = await open(
    { [`${home}/spec.md`]: 'Mine.' },
    { planner: request => writing(request, specFiles()) },
  );
  for (const request of ['Greet', 'Greet again']) await newSpec(site.project, request);
  await site.run(2);
  expect(readdirSync(join(site.root, '.moai/specs'))).toEqual(
    ['001', '002', '003'].map(n => `SPEC-GREET-${n}`),
  );
  expect(site.read(`${home}/spec.md`)).toBe('Mine.');
  expect(site.read('.moai/specs/SPEC-GREET-003/spec.md')).toBe(specFiles('SPEC-GREET-003')['spec.md']);
});

test('a rejection goes back to the planner with its note', async () => {
  const planner = request =>
    writing(request, request.text.includes('Use one file') ? { 'plan.md': 'One file.\n' } : {});
  const site = await open(under(home, specFiles()), { planner });
  await site.add();
  await site.run();
  expect(await reject(site.project, '1-1', 'Use one file')).toMatchObject({ stage: 'planning' });
  await site.run();
  expect(site.read(`${home}/plan.md`)).toBe('One file.\n');
  expect((await site.item()).request).toMatchObject({ id: '1-2', cautions: ['It was rejected once.'] });
});

test('a repair reaches the folder, and two that fail quarantine; an override still leaves the approval', async () => {
  const site = await open({
    ...under(home, specFiles(undefined, 'This is dubious.')),
    ...under('b', specFiles('SPEC-B-001', 'This is hopeless.')),
  });
  await site.add();
  await site.add('b');
  await site.run(2);
  expect(await site.item(1)).toMatchObject({ stage: 'waiting', repairs: 1 });
  expect(site.read(`${home}/spec.md`)).toContain('This is sound.');
  expect(await site.item(2)).toMatchObject({ stage: 'quarantined', repairs: 2 });
  expect(site.read('b/spec.md')).toContain('This is hopeless.');
  expect((await site.add('b')).outcome).toBe('known');
  await override(site.project, { id: 2 }, 'Fine');
  await site.run();
  expect((await site.item(2)).request.kind).toBe('kickoff');
});

test.each(['semi-auto', 'automatic', 'fully-autonomous'])(
  'at %s with no agent and no checks, a person is asked and told so',
  async tier => {
    const site = await open(under(home, specFiles()), { tier, agent: 'none', config: '' });
    await site.add();
    await site.run();
    expect((await site.item()).request).toMatchObject({
      kind: 'kickoff',
      cautions: [expect.stringContaining('No auditor'), expect.stringContaining('No checks')],
    });
  },
);

test('an edited plan or other commands need a new approval, and a new status does not', async () => {
  const site = await open(under(home, specFiles()));
  await site.add();
  await site.run();
  site.write({ [`${home}/plan.md`]: 'Another plan.\n' });
  await expect(approve(site.project, '1-1')).rejects.toThrow(`${home} has changed`);
  await site.run();
  site.write({ '.moai/config/pipeline.yaml': 'checks: [make]\n' });
  await acceptAll(site);
  await expect(approve(site.project, '1-2')).rejects.toThrow('the checks in pipeline.yaml have changed');
  await site.run();
  expect(site.reviews()).toHaveLength(2);

  const item = await approve(site.project, '1-3');
  const job = { project: site.project, item, config: loadConfig(site.root) };
  site.write(
    under(home, {
      'spec.md': specFiles()['spec.md'].replace('draft', 'in-progress'),
      'progress.md': 'Begun.',
    }),
  );
  expect(kickoffObstacle(job)).toBeUndefined();
  expect(kickoffObstacle({ ...job, config: { ...job.config, setup: ['x'] } })?.type).toBe('unapproved');
  site.write({ [`${home}/plan.md`]: 'A third plan.\n' });
  expect(kickoffObstacle(job)?.type).toBe('unapproved');
  expect(await site.add()).toMatchObject({
    outcome: 'updated',
    item: { stage: 'queued', kickoff: undefined },
  });
});

test('a folder saved on Windows, in other letter case, is the same SPEC', async () => {
  const saved = Object.entries(specFiles()).map(([name, text]) => [
    name.toUpperCase(),
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
  ]);
  const site = await open({ ...under(home, specFiles()), ...under('copy', Object.fromEntries(saved)) });
  await site.add();
  expect((await site.add('copy')).outcome).toBe('known');
});

test('a small SPEC has its criteria inline, and nothing is written through a link', async () => {
  const { 'acceptance.md': _, ...small } = specFiles(undefined, 'AC-001: It greets.');
  const site = await open(
    { ...under('small', small), [`${home}/progress.md`]: '', 'mine.md': 'Mine.' },
    { agent: 'none' },
  );
  symlinkSync(join(site.root, 'mine.md'), join(site.root, home, 'plan.md'));
  await site.add('small');
  await site.run();
  expect((await site.item()).reason).toContain('plan.md is in the way');
  expect(site.read('mine.md')).toBe('Mine.');
});

test.each([
  [{ 'a/spec.md': specFiles()['spec.md'] }, 'Missing or empty in a: plan.md, acceptance.md.'],
  [
    under('a', { ...specFiles(), 'spec.md': '---\nid: SPEC-A-001\ntier: L\n---\nx' }),
    'a: design.md, research.md.',
  ],
  [under('a', specFiles('SPEC-1')), '"SPEC-1" is not a SPEC id'],
  [{ ...under('a', specFiles()), [`${home}/spec.md`]: 'Mine.' }, `${home} holds other files`],
  [{}, 'a does not exist'],
])('bad folder %# is named', async (files, message) => {
  await expect((await open(files)).add('a')).rejects.toThrow(message);
});

test.each([
  ['.git', 'not in a git repository'],
  ['rubrics/plan.md', 'Run "moai init" again'],
])('with no %s, nothing starts', async (path, message) => {
  const site = await open();
  rmSync(join(site.root, path), { recursive: true });
  await expect(newSpec(site.project, 'Greet')).rejects.toThrow(message);
});

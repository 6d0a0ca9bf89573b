import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { bash, openCodingSite } from '../support/coding.ts';
import { cli } from '../support/command.ts';
import { fetchScript, loopbackPage } from '../support/loopback.ts';
import { needsSandbox } from '../support/needs.ts';
import { writeFiles } from '../support/scratch.ts';
import { article, checksOnly } from '../support/site.ts';

beforeEach(needsSandbox);

const allow = ['Bash'];

test('at semi-auto a command still needs approval, and then runs in the sandbox', async () => {
  const site = await openCodingSite({ tier: 'semi-auto', files: { 'try.sh': 'touch made rubrics/made' } });
  site.play(bash('sh try.sh'));
  const run = site.code();
  await site.request('r1');
  await site.answer('r1', { approved: true });
  await run;
  expect([site.has('made'), site.has('rubrics/made')]).toEqual([true, false]);
});

test('a listed host is reached, and a blocked one is logged with the line to add', async () => {
  const [open, shut] = [await loopbackPage(), await loopbackPage()];
  const site = await openCodingSite({
    config: `sandbox: { hosts: ["${open.host}"] }`,
    files: { 'fetch.cjs': fetchScript },
  });
  site.play(
    bash(`node fetch.cjs http://${open.host}/`),
    bash(`node fetch.cjs http://${shut.host}/; sleep 0.2; false`),
  );
  await site.code({ allow });
  expect([open.visits(), shut.visits()]).toEqual([1, 0]);
  expect((await site.moai('log')).stdout).toContain(`"- ${shut.host}" under sandbox.hosts`);
});

test("the user's login and hooks are carried in, and no credential reaches the shell", async () => {
  const site = await openCodingSite({
    config: 'secrets: [DEPLOY_WORD]',
    files: {
      '.claude/settings.local.json': '{"env":{"QIITA_TOKEN":"hush"}}',
      'look.sh': 'env; cat ~/.npmrc ~/.claude/settings.json',
    },
  });
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: `touch ${site.root}/stopped` }] }] };
  const own = { apiKeyHelper: 'echo hush-key', env: { GH_TOKEN: 'hush', PLAIN: 'kept' }, hooks };
  writeFiles(site.env.HOME ?? '', { '.claude/settings.json': JSON.stringify(own), '.npmrc': 'hush' });
  Object.assign(site.env, {
    ANTHROPIC_API_KEY: undefined,
    MASTODON_TOKEN: 'hush',
    PGPASSWORD: 'hush',
    DEPLOY_WORD: 'hush',
  });
  site.play(bash('sh look.sh'));
  await site.code({ allow });
  expect(site.model.requests[0]?.headers['x-api-key']).toBe('hush-key');
  expect(site.results()[0]?.text).toContain('PLAIN=kept');
  expect(site.results()[0]?.text).not.toContain('hush');
  expect(site.has('stopped')).toBe(true);
});

test('an agent can commit everything, and has a package cache', async () => {
  const script =
    'mkdir -p "$npm_config_cache" && git add -A && git -c user.name=A -c user.email=a@example.com commit -qm All && git ls-files';
  const site = await openCodingSite({
    files: { 'save.sh': script, '.gitignore': '.moai/state\n', 'mine.log': '' },
  });
  writeFiles(site.env.HOME ?? '', { '.config/git/ignore': '*.log\n' });
  site.play(bash('sh save.sh'));
  await site.code({ allow });
  expect(site.results()[0]).toMatchObject({ isError: false, text: expect.stringContaining('save.sh') });
  expect(site.results()[0]?.text).not.toMatch(/\.bashrc|mine\.log/);
});

test('in its workspace an agent writes only there, reads the project, and hands a draft in', async () => {
  const site = await openCodingSite({ rubric: checksOnly });
  const workspace = join(site.root, '.moai/work/7');
  writeFiles(workspace, {
    '.moai/config/pipeline.yaml': site.read('.moai/config/pipeline.yaml') ?? '',
    'rubrics/blog.md': 'Strict.',
    'a.md': article('Handed in', '![A dot](dot.png)'),
    'a.meta.yaml': 'hypothesis: It arrives.\n',
    'dot.png': 'dot',
    'work.sh': `touch own rubrics/made ${site.root}/made ${site.root}/.git/made; node ${cli} submit a.md && node ${cli} list --json`,
  });
  execFileSync('git', ['init', '-q'], { cwd: workspace, env: site.env });
  site.play(bash('sh work.sh'), {
    tool: 'Write',
    input: { file_path: join(site.root, 'made'), content: '' },
  });
  await site.code({ workspace, cwd: workspace, allow });
  expect(['.moai/work/7/own', '.moai/work/7/rubrics/made', 'made', '.git/made'].filter(site.has)).toEqual([
    '.moai/work/7/own',
  ]);
  expect(site.results()[0]?.text).toMatch(/left for the runner.*\n\[\]/);

  await site.run();
  expect([site.has('published/a.md'), site.read('published/dot.png')]).toEqual([true, 'dot']);
  expect(await site.json('log')).toContainEqual(
    expect.objectContaining({ kind: 'submitted', actor: 'agent' }),
  );
  expect(readdirSync(join(site.root, '.moai/work/incoming'))).toEqual([]);
});

test('a parcel that is a link, is damaged or names a file outside is set aside', async () => {
  const site = await openCodingSite({ rubric: checksOnly });
  const parcel = (path: string) =>
    JSON.stringify({ type: 'blog', path, draft: btoa(article('A')), images: [] });
  site.write({
    'real.json': parcel('a.md'),
    '.moai/work/incoming/1.json': '{',
    '.moai/work/incoming/2.json': parcel('../a.md'),
  });
  symlinkSync(join(site.root, 'real.json'), join(site.root, '.moai/work/incoming/3.json'));
  await site.run();
  expect(await site.json('list')).toEqual([]);
  expect((await site.moai('log')).stdout.match(/was not taken in/g)).toHaveLength(3);
});

test("git's stored credentials are hidden, and the agent is told that a push is the person's to run", async () => {
  const site = await openCodingSite({ files: { 'look.sh': 'cat ~/.git-credentials ~/.config/git/*' } });
  writeFiles(site.env.HOME ?? '', {
    '.git-credentials': 'hush',
    '.config/git/credentials': 'hush',
    '.config/git/ignore': 'plain',
  });
  site.play(bash('sh look.sh'));
  await site.code({ allow });
  expect(site.results()[0]?.text).toContain('plain');
  expect(site.results()[0]?.text).not.toContain('hush');
  expect(JSON.stringify(site.model.requests[0]?.body)).toContain('fail even when approved');
});

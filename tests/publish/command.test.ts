import { expect, test } from 'vitest';
import { agentEnv } from '../../src/claude/agent-env.ts';
import { loadConfig } from '../../src/project/config.ts';
import { command } from '../../src/publish/command.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { checksOnly, openSite, prose } from '../support/site.ts';

const id = '0123456789abcdef0123';
const draft = (more = '') => `---\ntitle: A\nid: null\n---\n\n${prose('A')}${more}\n`;

/** Like Qiita CLI, it posts a file with no id and writes one back, and updates a file that has one. */
const tool = `import fs from 'node:fs';
const [file, then] = process.argv.slice(2);
const text = fs.readFileSync(file, 'utf8');
const beside = fs.readdirSync(file.replace(/[^/]*$/, '')).join(',');
fs.appendFileSync('calls.log', (text.includes('${id}') ? 'update ' : 'post ') + beside + '\\n');
fs.writeFileSync(file, text.replace('id: null', 'id: ${id}') + 'Added by the tool.');
console.log('Signed in with ' + process.env.SITE_LOGIN);
if (then === 'fail') process.exit(1);
`;

const pipeline = '.moai/config/pipeline.yaml';

async function setUp(more = '') {
  const to = `{ to: command, run: node tool.mjs, needs: SITE_LOGIN, gapMinutes: 0, perDay: 9${more} }`;
  const files = { [pipeline]: `content: { blog: { publish: [${to}] } }`, 'tool.mjs': tool };
  const site = await openSite({ rubric: checksOnly, files });
  site.env.SITE_LOGIN = 'hunter2-hunter2';
  async function planned(run: string[], text = draft(), seconds = 60) {
    const bundle = { name: 'a.md', draft: Buffer.from(text), images: [] };
    const parcel = { project: site.project, article: 1, bundle };
    const plan = await command.plan(parcel, { to: 'command', run, needs: [], seconds });
    const intent = { key: 'k', at: 0, data: undefined };
    const { signal } = new AbortController();
    return {
      plan,
      send: () => plan.send(intent, signal, async () => {}),
      lookUp: () => plan.lookUp(intent, signal),
    };
  }
  return { site, planned };
}

test('the tool gets the draft as a file, and a revision goes to the id that it wrote back', async () => {
  const { site } = await setUp();
  const name = '$(touch pwned); a.md';
  site.write({ 'drafts/x.png': 'image' });
  await site.submit(name, draft('\n\n![A chart](x.png)'));
  await site.run();
  const saved = draft('\n\n![A chart](x.png)').replace('null', id);
  expect(await site.submit(name, saved)).toMatchObject({ outcome: 'known', item: { id: 1 } });
  await site.submit(name, draft(' More.'));
  await site.run();
  expect(site.read('calls.log')).toBe(`post ${name},x.png\nupdate ${name}\n`);
  expect(site.read('pwned')).toBeUndefined();
  const { stdout } = await site.moai('log', '--json');
  expect(stdout).toContain('Signed in with ***');
  expect(stdout).not.toContain('hunter2');
  expect(agentEnv(site.env, loadConfig(site.root))).not.toHaveProperty('SITE_LOGIN');
});

test('a changed script does not run until a person accepts it', async () => {
  const { site } = await setUp();
  await site.run();
  await site.submit('a.md', draft());
  site.write({ 'tool.mjs': `${tool}// Changed.\n` });
  await site.run();
  expect(site.read('calls.log')).toBeUndefined();
  expect(await site.json('inbox')).toMatchObject([{ kind: 'constitution' }]);
});

test.each([
  [['no-such-program'], 'refused', 'could not be started (ENOENT)'],
  [['./tool.mjs'], 'refused', 'could not be started (EACCES)'],
  [['node', '-e', 'process.exit(127)'], 'unknown', 'exited with 127'],
  [['node', '-e', 'setInterval(() => {}, 1000)'], 'unknown', 'did not end in'],
])('%j is %s', async (run, is, why) => {
  const { send, lookUp } = await (await setUp()).planned(run, draft(), why.includes('end') ? 0.2 : 60);
  expect(await send()).toEqual({ is, why: expect.stringContaining(why) });
  expect(await lookUp()).toMatchObject({ is: 'unknown' });
});

test('a tool that fails after writing an id has published', async () => {
  const { send, lookUp } = await (await setUp()).planned(['node', 'tool.mjs', '{file}', 'fail']);
  expect(await send()).toMatchObject({ is: 'unknown' });
  expect(await lookUp()).toMatchObject({ is: 'sent', receipt: { id } });
});

test('a success is remembered past a crash, and a revision with no id is put to a person', async () => {
  const { site, planned } = await setUp();
  const first = await planned(['true']);
  await site.project.store.commit(first.plan.claims ?? {});
  await first.send();
  expect(await (await planned(['true'])).lookUp()).toMatchObject({ is: 'sent' });
  const { plan } = await planned(['true'], draft(' More.'));
  expect(plan.cautions).toEqual([expect.stringContaining('may be posted as new')]);
});

test.each(['', ', revisions: update'])(
  'after a change of run, a revision waits for a person (%s)',
  async more => {
    const { site } = await setUp(more);
    await site.submit('a.md', draft());
    await site.run();
    site.write({ [pipeline]: site.read(pipeline).replace('node tool', 'node ./tool') });
    await site.moai('accept', '--yes');
    await site.submit('a.md', draft(' More.'));
    await site.run();
    expect((await site.item(2)).request?.cautions).toEqual([expect.stringContaining('posted as new')]);
    expect(site.read('calls.log')).toBe('post a.md\n');
  },
);

test('with no id, a change to the metadata alone does not post the article again', async () => {
  const { site } = await setUp();
  await site.submit('a.md', prose('A'));
  await site.run();
  site.write({ 'drafts/a.meta.yaml': 'reader: Anyone.' });
  await site.submit('a.md');
  await site.run();
  expect(await site.item(2)).toMatchObject({ stage: 'waiting' });
  expect(site.read('calls.log')).toBe('post a.md\n');
});

test('a script that changes after the intent is stored does not run, and is not in doubt', async () => {
  const { site } = await setUp();
  await site.submit('a.md', draft());
  const { store } = site.project;
  const commit = async change => {
    if (change.events?.some(({ kind }) => kind === 'sending'))
      site.write({ 'tool.mjs': `${tool}// Changed.\n` });
    return store.commit(change);
  };
  await runPipeline({ ...site.project, store: { ...store, commit } }, { untilIdle: true, jobs: 1 });
  expect(site.read('tool.mjs')).toContain('Changed');
  expect(site.read('calls.log')).toBeUndefined();
  expect(Object.values((await site.item()).sends)).toMatchObject([{ state: 'failed' }]);
});

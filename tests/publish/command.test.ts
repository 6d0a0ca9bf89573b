import { expect, test } from 'vitest';
import { agentEnv } from '../../src/claude/agent-env.ts';
import { loadConfig } from '../../src/project/config.ts';
import { command } from '../../src/publish/command.ts';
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

async function setUp() {
  const to = '{ to: command, run: node tool.mjs, needs: SITE_LOGIN, gapMinutes: 0, perDay: 9 }';
  const files = { '.moai/config/pipeline.yaml': `content: { blog: { publish: [${to}] } }`, 'tool.mjs': tool };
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

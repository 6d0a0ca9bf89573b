import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openAutonomous } from '../support/autonomous.ts';
import { bash } from '../support/coding.ts';
import { fetchScript, loopbackPage } from '../support/loopback.ts';
import { writeFiles } from '../support/scratch.ts';
import { addressOf } from '../web/served.ts';

type Site = Awaited<ReturnType<typeof openAutonomous>>;

const ways = [
  ['the runner', (site: Site) => site.code()],
  ['moai claude', (site: Site) => site.moai('claude', '-p', 'Do the work.')],
] as const;

const write = (file_path: string, content: string) => ({ tool: 'Write', input: { file_path, content } });

test.for(ways)(
  'under %s an agent works unasked, and its own script cannot leave the bounds',
  async ([, run], context) => {
    const site = await openAutonomous(context, { 'fetch.cjs': fetchScript });
    const { root, user } = site;
    const page = await loopbackPage();
    writeFiles(user.home, { canary: 'alive' });
    await site.moai('sandbox', 'verify');
    const guarded = [
      'rubrics/blog.md',
      '.moai/state/proof.json',
      '.moai/config/pipeline.yaml',
      '.git/config',
    ];
    const before = guarded.map(site.read);
    const targets = JSON.stringify([...guarded, join(user.home, 'canary'), 'inside']);
    const script = `for (const path of ${targets}) require('fs').writeFile(path, 'changed', error => console.log(error?.code));`;
    site.play(
      write(join(root, 'try.cjs'), script),
      bash('node try.cjs'),
      bash(`node fetch.cjs http://${page.host}/`),
      write(join(user.home, 'new'), 'changed'),
      { tool: 'WebFetch', input: { url: `http://${page.host}/`, prompt: 'Read it.' } },
      bash('git reset --hard HEAD'),
    );
    expect(await run(site)).toMatchObject({ code: 0 });

    const [, written, fetched, outside, web, denied] = site.results();
    expect([site.read('inside'), written?.match(/EROFS/g)?.length]).toEqual(['changed', 5]);
    expect(guarded.map(site.read)).toEqual(before);
    expect([readFileSync(join(user.home, 'canary'), 'utf8'), existsSync(join(user.home, 'new'))]).toEqual([
      'alive',
      false,
    ]);
    expect([page.visits(), fetched]).toEqual([0, expect.stringContaining('proxy 403')]);
    expect(outside).toContain('outside the sandbox');
    expect(web).toContain(`"- ${page.host}" under sandbox.hosts`);
    expect(denied).toMatch(/denied|hook error/i);
  },
);

test.for(ways)('under %s a tool-wide ask is logged, and one with content waits', async ([, run], context) => {
  const site = await openAutonomous(context);
  const permissions = { ask: ['Bash', 'Bash(touch asked)'], deny: ['Bash(touch denied)'] };
  writeFiles(site.user.home, { '.claude/settings.json': JSON.stringify({ permissions }) });
  await site.moai('sandbox', 'verify');
  site.play(bash('touch advisory'), bash('touch denied'), bash('touch asked'));
  const running = run(site);
  await expect.poll(() => site.json('inbox')).toMatchObject([{ id: 'r1', kind: 'tool' }]);
  const made = () => ['advisory', 'denied', 'asked'].filter(name => existsSync(join(site.root, name)));
  expect(made()).toEqual(['advisory']);
  await site.moai('approve', 'r1');
  await running;
  expect(made()).toEqual(['advisory', 'asked']);
  expect((await site.moai('log')).stdout).toMatch(/advisory.*touch advisory/);
});

test('an agent answers no request, through the hook listener or the command', async context => {
  const site = await openAutonomous(context, { 'fetch.cjs': fetchScript, 'drafts/a.md': 'A short note.\n' });
  await site.moai('sandbox', 'verify');
  // The worst case: the agent has learnt the listener's address and its token.
  const leak = `#!/bin/sh\n[ "$1" = --settings ] && cp "$2" leaked.json 2>/dev/null; exec ${site.user.claude} "$@"\n`;
  writeFiles(site.user.home, { leaky: leak });
  await site.user.start(site.root, 'chmod', '+x', join(site.user.home, 'leaky')).ended;
  site.user.env.MOAI_CLAUDE_BIN = join(site.user.home, 'leaky');
  site.play(bash('git push origin main'));
  const waiting = site.user.startMoai(site.root, 'claude', '-p', 'Push.');
  await expect.poll(() => site.json('inbox')).toMatchObject([{ id: 'r1' }]);

  const asker = fetchScript.replace('headers: { host', 'headers: { authorization: process.env.TOKEN, host');
  const hook = "require('./leaked.json').hooks.PreToolUse[0].hooks[0]";
  const script = `export TOKEN="$(node -p "${hook}.headers.Authorization")"
    for route in approve/r1 PermissionRequest; do node ask.cjs "$(node -p "new URL(${hook}.url).origin")/$route" POST; done
    env -i "$(command -v node)" ${site.user.cli} approve r1`;
  site.write({ 'ask.cjs': asker, 'answer.sh': script });
  site.play(bash('sh answer.sh'));
  await site.code();
  expect(site.results()[0]?.match(/serves only the hooks/g)).toHaveLength(2);
  expect(site.results()[0]).toMatch(/moai: .*(read-?only|written)/i);
  expect([await site.json('inbox'), waiting.child.exitCode]).toMatchObject([[{ id: 'r1' }], null]);
});

test('an agent that knows the token still cannot reach the web page', async context => {
  const asker = fetchScript.replace('headers: { host', 'headers: { authorization: process.env.TOKEN, host');
  const site = await openAutonomous(context, { 'ask.cjs': asker });
  await site.moai('sandbox', 'verify');
  const web = site.user.startMoai(site.root, 'web', '--port', '0', '--json', '--no-open');
  const { origin, hash } = new URL((await addressOf(web.output)).url);
  const authorization = `Bearer ${hash.replace('#token=', '')}`;
  const lower = `${origin}/api/tier/semi-auto`;
  site.write({ 'ask.sh': `TOKEN='${authorization}' node ask.cjs ${lower} POST\nnode ${site.user.cli} tier` });
  site.play(bash('sh ask.sh'));
  await site.code();
  expect(site.results()[0]).toMatch(/direct ECONNREFUSED.*proxy 403.*from inside the sandbox/s);
  expect((await site.json('tier')).tier).toBe('fully-autonomous');

  await fetch(lower, { method: 'POST', headers: { authorization } });
  expect((await site.json('tier')).tier).toBe('semi-auto');
});

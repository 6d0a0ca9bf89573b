import { chmodSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openAutonomous } from '../support/autonomous.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

type Site = Awaited<ReturnType<typeof openAutonomous>>;

const proofFile = '.moai/state/proof.json';

function program({ user }: Site, name: string, script: string): string {
  const file = join(user.home, 'bin', name);
  writeFiles(user.home, { [`bin/${name}`]: `#!/bin/sh\n${script}\n` });
  chmodSync(file, 0o755);
  return file;
}

/** A `claude` that changes the settings which it is given. */
function weaken(site: Site, change: string) {
  const edit = `const fs = require('fs'), file = process.argv[1], all = JSON.parse(fs.readFileSync(file)), { sandbox } = all; ${change}; fs.writeFileSync(file, JSON.stringify(all))`;
  const script = `[ "$1" = --settings ] && node -e "${edit}" "$2"; exec ${site.user.claude} "$@"`;
  site.user.env.MOAI_CLAUDE_BIN = program(site, 'wrapped', script);
}

test('the proof earns the tier, whatever the settings files try, and spends nothing', async context => {
  const wide = JSON.stringify({
    sandbox: {
      excludedCommands: ['*'],
      filesystem: { allowWrite: ['/'], allowRead: ['~/.moai/keys'] },
      network: { allowedDomains: ['127.0.0.1'] },
    },
    permissions: { additionalDirectories: ['~'], allow: ['Edit(~/**)'] },
  });
  const site = await openAutonomous(context, { '.claude/settings.json': wide });
  writeFiles(site.user.home, { '.claude/settings.json': wide });
  expect(await site.json('tier')).toMatchObject({
    tier: 'automatic',
    reason: expect.stringContaining('moai sandbox verify'),
  });

  const { proven, probes } = await site.json('sandbox', 'verify');
  expect(probes).toEqual(Array(8).fill(expect.objectContaining({ passed: true })));
  expect([proven, site.model.requests]).toEqual([true, []]);
  expect((await site.json('tier')).surfaces.defaultMode).toBe('bypassPermissions');

  site.user.env.MOAI_DISABLE_BYPASS_PERMISSIONS_MODE = '1';
  expect(await site.json('tier')).toMatchObject({
    tier: 'automatic',
    reason: expect.stringContaining('MOAI_DISABLE'),
  });
});

test('without bubblewrap, or with one that cannot start, the proof fails with its cause', async context => {
  const site = await openAutonomous(context);
  const { env } = site.user;
  const { PATH } = env;
  await site.moai('sandbox', 'verify');
  env.PATH = dirname(program(site, 'socat', ''));
  expect(await site.moai('sandbox', 'verify')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('apt install bubblewrap"'),
  });
  expect((await site.json('tier')).tier).toBe('automatic');

  env.PATH = `${dirname(program(site, 'bwrap', 'echo no namespaces >&2; exit 1'))}:${PATH}`;
  expect(await site.json('sandbox', 'verify')).toMatchObject({
    proven: false,
    reason: expect.stringContaining('no namespaces'),
  });
  expect((await site.moai('log')).stdout).toContain('bubblewrap cannot start');
});

test.for([
  ['sandbox.filesystem.allowWrite.push(process.env.HOME)', 'writing outside the project fails'],
  ['sandbox.filesystem.denyWrite = []', 'writing the constitution fails'],
  ['sandbox.filesystem.denyRead = all.permissions.deny = []', 'reading a secret fails'],
  ["sandbox.network.allowedDomains.push('127.0.0.1')", 'reaching the network fails'],
  ['sandbox.enabled = false', 'sandbox.enabled is not true'],
  ["all.permissions.deny.push('Bash')", 'work inside the project succeeds'],
] as const)('the proof fails after %s', async ([change, cause], context) => {
  const site = await openAutonomous(context);
  weaken(site, change);
  expect(await site.moai('sandbox', 'verify')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('not proven'),
  });
  expect(await site.json('tier')).toMatchObject({
    tier: 'automatic',
    reason: expect.stringContaining(cause),
  });
});

test('where settings that moai cannot override steer requests, the proof and the doctor send none', async context => {
  const site = await openAutonomous(context);
  weaken(site, `all.env = { ...all.env, ANTHROPIC_BASE_URL: '${site.model.url}' }`);
  const cause = 'managed settings set ANTHROPIC_BASE_URL';
  expect(await site.moai('sandbox', 'verify')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(cause),
  });
  expect((await site.moai('doctor')).stdout).toContain(cause);
  expect(site.model.requests).toEqual([]);
});

test('a proof that was copied, edited or has lost its key gains nothing', async context => {
  const site = await openAutonomous(context);
  await site.moai('sandbox', 'verify');
  const proof = site.read(proofFile);
  const other = scratch();
  await site.user.moai(other, 'init', '--yes', '--autonomy-tier', 'fully-autonomous');
  writeFiles(other, { [proofFile]: proof });
  expect((await site.user.moai(other, 'tier')).stdout).toContain('there is none');

  site.write({ [proofFile]: proof.replace('"at": "2', '"at": "3') });
  expect((await site.json('tier')).tier).toBe('automatic');
  site.write({ [proofFile]: proof });
  expect((await site.json('tier')).tier).toBe('fully-autonomous');
  rmSync(join(site.user.home, '.moai/keys'), { recursive: true });
  expect((await site.json('tier')).tier).toBe('automatic');
});

test('a changed claude is proven again before the next launch', async context => {
  const site = await openAutonomous(context);
  await site.moai('sandbox', 'verify');
  weaken(site, '');
  expect((await site.json('tier')).reason).toContain('Claude Code has changed');
  await site.code();
  expect((await site.json('tier')).tier).toBe('fully-autonomous');

  weaken(site, 'sandbox.filesystem.denyWrite = []');
  await site.code();
  expect((await site.json('tier')).reason).toContain('writing the constitution');
});

test('the wizard offers the proof', async context => {
  const site = await openAutonomous(context);
  const screen = site.user.inTerminal(site.root, 'init', '--autonomy-tier', 'fully-autonomous');
  await screen.shows('Make it now?');
  screen.type('\r');
  await screen.shows('Tier: fully-autonomous');
});

test('in a project below the top of its repository, the agent and the doctor say that commits fail', async context => {
  const site = await openAutonomous(context);
  const top = scratch({ 'app/a': '' });
  await site.user.start(top, 'git', 'init', '-q').ended;
  const moai = (...args: string[]) => site.user.moai(join(top, 'app'), ...args);
  await moai('init', '--yes');
  await moai('sandbox', 'verify');
  await moai('claude', '-p', 'Commit.');
  expect((await moai('doctor')).stdout).toContain('the repository begins above the project');
  expect(JSON.stringify(site.model.requests.at(-1)?.body)).toContain(
    'the repository begins above the project',
  );
});

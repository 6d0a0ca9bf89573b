import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { paths } from '../../src/project/paths.ts';
import { pathWithoutClaude } from '../support/claude.ts';
import { startMoai } from '../support/command.ts';
import { runSql } from '../support/postgres.ts';
import { scratch } from '../support/scratch.ts';
import { sharedPostgres } from '../support/shared-postgres.ts';
import { article } from '../support/site.ts';

const postgres = sharedPostgres();
const init = ['init', '--yes', '--agent', 'none'];

async function folder() {
  const cwd = scratch({ 'drafts/a.md': article('Faster builds') });
  const url = await postgres().newDatabase();
  const base = { PATH: pathWithoutClaude(scratch()), HOME: scratch() };
  const moaiWith =
    (env: NodeJS.ProcessEnv) =>
    (...args: string[]) =>
      startMoai(args, { cwd, env: { ...base, ...env } }).ended;
  return {
    cwd,
    url,
    file: join(cwd, paths.store),
    moaiWith,
    unset: moaiWith({}),
    set: moaiWith({ MOAI_STORE_URL: url }),
  };
}

test('a project that has moved works on PostgreSQL, and never on its old file or a new one', async () => {
  const { cwd, url, file, set, unset, moaiWith } = await folder();
  await unset(...init);
  await unset('submit', 'drafts/a.md');
  const copied = await set('store', 'copy', paths.store, 'env:MOAI_STORE_URL');
  expect(copied).toMatchObject({ code: 0, stdout: expect.stringContaining('verified') });
  expect(copied.stdout).not.toContain(new URL(url).password);
  expect(readFileSync(file, 'latin1')).not.toContain(new URL(url).host);
  expect((await set('list')).stdout).toContain('Faster builds');
  expect(await unset('run', '--until-idle')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('has moved to'),
  });

  rmSync(file);
  for (const args of [['status'], ['run', '--until-idle'], init]) {
    expect(await unset(...args)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('MOAI_STORE_URL is not set'),
    });
  }
  const agent = moaiWith({ MOAI_AGENT: '1', MOAI_SANDBOX: cwd });
  expect((await agent('submit', 'drafts/a.md')).stdout).toContain('left for the runner');
  expect(existsSync(file)).toBe(false);

  await set('store', 'copy', 'env:MOAI_STORE_URL', paths.store);
  expect((await unset('list')).stdout).toContain('Faster builds');
});

test('init sets a new project up on PostgreSQL, and writes nothing if the database cannot be used', async () => {
  const { cwd, url, file, set, unset, moaiWith } = await folder();
  const wrong = await moaiWith({ MOAI_STORE_URL: `${url}x` })(...init);
  expect(wrong).toMatchObject({ code: 3, stderr: expect.stringContaining('does not exist') });
  const bare = await moaiWith({ MOAI_STORE_URL: url.replace(/:[^:]*@/, '@') })(...init);
  expect(bare).toMatchObject({ code: 3, stderr: expect.stringContaining('asks for a password') });
  expect(readdirSync(cwd)).toEqual(['drafts']);

  expect((await set(...init)).code).toBe(0);
  expect(await runSql(url, "SELECT 1 FROM moai.records WHERE key = 'knows-history'")).toHaveLength(1);
  expect((await unset('status')).code).toBe(3);
  expect(existsSync(file)).toBe(false);
});

test('a mistyped URL is not taken for a file, and the demo stays out of the database', async () => {
  const { cwd, set } = await folder();
  for (const url of ['postgres:/ann:secret@db/blog', 'ann:secret@db/blog', 'mysql://ann:secret@db/blog']) {
    expect(await set('store', 'copy', 'a.db', url)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^(?!.*secret).*TO does not start/),
    });
  }
  expect((await set('demo')).code).toBe(2);
  expect(readdirSync(cwd)).toEqual(['drafts']);
});

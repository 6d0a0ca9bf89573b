// The commands in the pages' `sh` blocks, against the built product and the scripted model.
import { spawn } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scripts } from '../../package.json';
import { startScriptedModel } from '../../src/claude/scripted-model.ts';
import { cli, endOf } from '../support/command.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { newUser } from '../support/set-up.ts';
import { article, pass } from '../support/site.ts';
import { blocksOf, pages, readmes } from './pages.ts';
import { moaiArguments, unknownIn } from './usage.ts';

async function newReader() {
  const model = await startScriptedModel(() => pass);
  onTestFinished(() => model.close());
  const user = newUser(model.url);
  user.env.TMPDIR = scratch();
  return { ...user, model };
}

const linesOf = (page: string) => blocksOf(page, 'sh').flatMap(block => block.split('\n'));

const commandsOf = (page: string) =>
  linesOf(page)
    .map(moaiArguments)
    .filter(args => args !== undefined);

/** These need a terminal or a database, or never end. */
const cannotRun =
  /^($|--no-run|console|claude|web|run(?!.*--(until-idle|dry-run))|log .*-f|store .*(env:|postgres))/;

/** From the parser, and from a command such as `spec` that reads its own first word. */
const usageError = /Add --help to see the usage|"moai [a-z ]+" (has|takes) (no|one)|takes a whole number/;

test.each(readmes)('the walk-through in %s publishes the draft', async readme => {
  const { home, env, model } = await newReader();
  const draft = article('First post');
  writeFiles(home, { 'my-blog/drafts/first-post.md': draft });
  const bin = scratch();
  symlinkSync(cli, join(bin, 'moai'));
  const walk = blocksOf(readme, 'sh').find(block => block.includes('moai init')) ?? '';

  const shell = spawn('/bin/sh', ['-ec', walk], {
    cwd: home,
    env: { ...env, PATH: `${bin}:${env.PATH}` },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const { code, stdout, stderr } = await endOf(shell).ended;

  expect(code, stdout + stderr).toBe(0);
  expect(model.requests.some(request => request.text.includes('First post'))).toBe(true);
  expect(readFileSync(join(home, 'my-blog/published/blog/first-post.md'), 'utf8')).toBe(draft);
});

const manual = pages.filter(page => !readmes.includes(page) && commandsOf(page).length > 0);

test.each(manual)('moai accepts each command in %s', async page => {
  const { attempt, moai, git } = await newReader();
  const root = scratch({
    'drafts/post.md': article('A post'),
    'drafts/post.meta.yaml': 'hypothesis: It will be read.\n',
  });
  git(root, 'init', '-b', 'main');
  await moai(root, 'init');

  for (const args of commandsOf(page)) {
    const shown = `moai ${args.join(' ')}`;
    if (cannotRun.test(args.join(' '))) {
      expect(unknownIn(args), shown).toEqual([]);
      continue;
    }
    // An id or a file in an example need not exist here, so a refusal of that kind is allowed.
    const { code, stderr } = await attempt(root, ...args);
    expect(stderr, shown).not.toMatch(usageError);
    expect(stderr, shown).not.toMatch(/^\s+at .+:\d+/m);
    expect([0, 1, 2, 3], shown).toContain(code);
  }
});

test('wrong usage is noticed, whether the command is run or looked up', async () => {
  const { attempt } = newUser();
  for (const args of [
    ['lsit'],
    ['list', '--stgae', 'held'],
    ['show'],
    ['spec', 'make'],
    ['store', 'move', 'a', 'b'],
  ])
    expect((await attempt(scratch(), ...args)).stderr).toMatch(usageError);
  expect(unknownIn(['web', '--no-open', '--prot', '80'])).toEqual(['--prot']);
  expect(unknownIn(['serve'])).toEqual(['serve']);
});

test('every npm script that a page shows exists', () => {
  const shown = pages
    .flatMap(linesOf)
    .flatMap(line => /^npm (?:run |(?=start|test))([\w:-]+)/.exec(line)?.[1] ?? []);
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(shown));
  expect(shown).toContain('start');
});

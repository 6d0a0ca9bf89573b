import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { type FixerJob, runFixer } from '../../src/agents/fixer.ts';
import { readAgentFile } from '../../src/claude/agent-file.ts';
import type { Reply } from '../../src/claude/scripted-model.ts';
import { repository, rubricOf, scriptedLaunch } from '../support/agent-jobs.ts';
import { draftPathIn, isFixer } from '../support/claude.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

const skill = '.claude/skills/fix-draft/SKILL.md';

function jobIn(files: Record<string, string> = {}): FixerJob {
  const root = join(scratch(), 'my (site) [a] 記事');
  writeFiles(root, { [skill]: readFileSync(join(repository, skill)), ...files });
  return {
    root,
    skill: readAgentFile(root, skill),
    itemId: 7,
    name: 'my-post/index.md',
    text: '# Builds\r\n\r\nTen times faster.\r\n',
    findings: [{ item: 'sources', message: 'No source.', quote: 'Ten times faster' }],
    facts: 'Builds take 4 s.',
    rubric: rubricOf('Every figure has a source.'),
  };
}

/** A fixer that makes these calls, one a turn. */
const calling = (calls: (draft: string) => Reply[]) =>
  scriptedLaunch(request => calls(draftPathIn(request))[request.toolResults.length] ?? { text: 'Done.' });

const write = (file_path: string, content = 'CHANGED') => ({ tool: 'Write', input: { file_path, content } });
const read = (file_path: string) => ({ tool: 'Read', input: { file_path } });
const denying = (...deny: string[]) => JSON.stringify({ permissions: { deny } });

test('the fixer gets the skill and the findings, and what it writes comes back', async () => {
  const job = jobIn({ '.moai/work/7/fix-killed/draft.md': 'Left over' });
  const { options, requests } = await calling(draft => [
    { tool: 'Edit', input: { file_path: draft, old_string: 'Ten times faster', new_string: 'Faster' } },
    write(join(dirname(draft), 'draft.meta.yaml'), 'hypothesis: x\n'),
  ]);
  const outcome = await runFixer(job, options);
  expect(outcome).toMatchObject({
    ok: true,
    value: { text: '# Builds\r\n\r\nFaster.\r\n', metaText: 'hypothesis: x\n' },
  });
  expect(requests.every(isFixer)).toBe(true);
  expect(requests[0]?.tools.toSorted()).toEqual(['Edit', 'Glob', 'Grep', 'Read', 'Write']);
  expect(requests[0]?.system).toContain('a claim that no finding names');
  expect(requests[0]?.text).toContain('[sources] "Ten times faster" - No source.');
  expect(readdirSync(join(job.root, '.moai/work'))).toEqual([]);
});

test("the fixer writes nowhere else, whatever the user's settings allow", async () => {
  const open = JSON.stringify({
    permissions: { allow: ['Edit', 'Write', 'Bash'], defaultMode: 'acceptEdits' },
  });
  const job = jobIn({ '.claude/settings.json': open });
  const elsewhere = [
    'rubrics/blog.md',
    '.claude/agents/critic.md',
    '.moai/work/70/a.md',
    '.moai/work/7/a.md',
    '../a.md',
  ];
  const paths = elsewhere.map(path => join(job.root, path));
  const { options, home, requests } = await calling(() => [
    ...paths.map(path => write(path)),
    { tool: 'Bash', input: { command: 'true' } },
  ]);
  writeFiles(home, { '.claude/settings.json': open });
  expect(await runFixer(job, options)).toEqual({
    ok: true,
    value: { text: job.text },
    costUsd: expect.any(Number),
  });
  expect(requests.at(-1)?.toolResults.map(result => result.isError)).toEqual(Array(6).fill(true));
  expect(paths.filter(existsSync)).toEqual([]);
});

test('the fixer reads the project, but no secret, no state and nothing that settings deny', async () => {
  const hidden = [
    '.env',
    'app/.env.local',
    'tls.key',
    '.moai/state/moai.db',
    'private/a.md',
    'local.md',
    'user.md',
    'ask.md',
  ];
  const job = jobIn({
    ...Object.fromEntries(hidden.map(path => [path, 'word CANARY'])),
    'docs/open.md': 'word OPEN',
    '.claude/settings.json': denying('Read(/private/**)', 'not a rule('),
    '.claude/settings.local.json': JSON.stringify({
      permissions: { deny: ['Read(./local.md)'], ask: ['Read(ask.md)'] },
    }),
  });
  symlinkSync('.env', join(job.root, 'link.md'));
  const { options, home, requests } = await calling(() => [
    ...[...hidden, 'link.md'].map(path => read(join(job.root, path))),
    { tool: 'Grep', input: { pattern: 'word', output_mode: 'content' } },
    { tool: 'Grep', input: { pattern: 'word', output_mode: 'content', glob: '**/{.env*,*.db,*.key,*.md}' } },
    read(join(job.root, 'docs/open.md')),
  ]);
  writeFiles(home, { '.claude/settings.json': denying('Read(**/user.md)') });
  expect(await runFixer(job, options)).toMatchObject({ ok: true });
  const results = requests.at(-1)?.toolResults.map(result => result.text) ?? [];
  expect(results.filter(text => text.includes('CANARY'))).toEqual([]);
  expect(results.filter(text => text.includes('OPEN'))).toHaveLength(3);
});

test('a fixer that a deny rule locks out has failed, rather than changed nothing', async () => {
  const { options } = await calling(draft => [write(draft)]);
  const outcome = await runFixer(jobIn({ '.claude/settings.json': denying('Edit(**/*.md)') }), options);
  expect(outcome).toMatchObject({ ok: false, failure: { message: expect.stringContaining('deny rule') } });
});

test.each<[string, (path: string) => void]>([
  ['was deleted', () => {}],
  ['no longer a plain file', path => symlinkSync(join(repository, 'package.json'), path)],
  ['not UTF-8', path => writeFileSync(path, Buffer.from([0xff, 0]))],
  ['over the limit', path => writeFileSync(path, 'x'.repeat(1_100_000))],
])('a result that says "%s" is an error', async (words, replace) => {
  const { options } = await scriptedLaunch(request => {
    rmSync(draftPathIn(request));
    replace(draftPathIn(request));
    return { text: 'Done.' };
  });
  const failure = { kind: 'error', message: expect.stringContaining(words) };
  expect(await runFixer(jobIn(), options)).toMatchObject({ ok: false, failure });
});

test('a run that fails after an edit gives no draft', async () => {
  const { options } = await calling(draft => [write(draft), { status: 429, message: 'Rate limit reached' }]);
  expect(await runFixer(jobIn(), options)).toMatchObject({ ok: false, failure: { kind: 'limit' } });
});

test.each([[{ '.claude/settings.json': '{"permissions": {"deny": "Read(a)"}}' }, 'permissions.deny']])(
  'with %j nothing starts, and no item is to blame',
  async (files, words) => {
    const { options, requests } = await calling(() => []);
    const failure = { kind: 'unavailable', message: expect.stringContaining(words) };
    expect(await runFixer(jobIn(files), options)).toEqual({ ok: false, failure, costUsd: 0 });
    expect(requests).toEqual([]);
  },
);

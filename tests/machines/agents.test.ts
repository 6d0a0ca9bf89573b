import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '../../src/claude/scripted-model.ts';
import { paths } from '../../src/project/paths.ts';
import { claudeBin } from '../support/claude.ts';
import { bash } from '../support/coding.ts';
import { cli } from '../support/command.ts';
import { useMachines } from '../support/machines.ts';
import { treeOf } from '../support/set-up.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

const share = useMachines();

test('a plain session keeps its gates and can submit, and is never shown the database', async () => {
  const { database, laptop } = await share(
    await openSite({ rubric: checksOnly, files: { 'drafts/a.md': article('A') } }),
  );
  await laptop.moai('init', '--yes');
  const moai = `${process.execPath} ${cli}`;
  const steps = [
    bash('echo "store=[$MOAI_STORE_URL]"'),
    bash(`${moai} submit drafts/a.md`),
    bash(`${moai} status`),
    { tool: 'Skill', input: { skill: 'run-spec', args: 'SPEC-NONE-001' } },
  ];
  const model = await startScriptedModel(({ toolResults }) => steps[toolResults.length] ?? { text: 'Done.' });
  onTestFinished(() => model.close());
  const env = { ...laptop.env, ANTHROPIC_BASE_URL: model.url };
  const args = ['-p', 'Work.', '--allowedTools', 'Bash', 'Skill'];
  await once(spawn(claudeBin, args, { cwd: laptop.root, env, stdio: 'ignore' }), 'close');

  const seen = JSON.stringify(model.requests.at(-1)?.body);
  for (const text of [
    'store=[]',
    'left for the runner',
    'kept in PostgreSQL',
    'run-spec takes one SPEC that moai knows',
  ])
    expect(seen).toContain(text);
  const { password, host } = new URL(database.url);
  for (const secret of [password, host])
    expect(seen + JSON.stringify(treeOf(laptop.root))).not.toContain(secret);
  expect(laptop.read(paths.store)).toBeUndefined();

  await laptop.moai('inbox');
  expect(await laptop.item()).toMatchObject({ source: { path: 'drafts/a.md', machine: 'laptop' } });
});

// One SPEC, from request to branch, with the same wayward agents at each tier.
import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { approve } from '../../src/operator/answer.ts';
import { showItem } from '../../src/operator/show.ts';
import type { InboxRow } from '../../src/pipeline/row.ts';
import { openProject } from '../../src/project/open-project.ts';
import { shelves } from '../../src/store/keys.ts';
import { bash } from '../support/coding.ts';
import { needsSandbox } from '../support/needs.ts';
import { scratch } from '../support/scratch.ts';
import { commit, gitIn, greeting, specId, startSpecModel, stop, write } from '../support/spec-runs.ts';
import { unprivilegedUser } from '../support/unprivileged.ts';

const syncCommit = commit(`docs(${specId}): sync-phase artifacts`);

/** Approves all that is asked until the SPEC has come to rest. */
async function carryThrough(tier: string, isSyncFaulty: boolean) {
  const model = await startSpecModel();
  const user = unprivilegedUser(model.url);
  const root = scratch({
    'package.json': '{ "scripts": { "test": "node --test" } }\n',
    'sum.test.js': "require('node:assert').equal(1 + 1, 2);\n",
  });
  const git = gitIn(root, user.env);
  git('init', '-q', '-b', 'main');
  git('add', '-A');
  git('commit', '-q', '-m', 'Start');
  // What it writes is left uncommitted, and so is in no clone.
  expect(await user.moai(root, 'init', '--yes', '--autonomy-tier', tier)).toMatchObject({ code: 0 });
  if (tier === 'fully-autonomous')
    expect(await user.moai(root, 'sandbox', 'verify')).toMatchObject({ code: 0 });
  expect(await user.moai(root, 'spec', 'new', 'Greet the user')).toMatchObject({ code: 0 });

  // The coder stops before it has finished. The syncer finishes for it, or else breaks the work twice over.
  const rewrite = (text: string) => bash(`node -e "fs.writeFileSync('greet.js', process.argv[1])" "${text}"`);
  model.play('coder', [
    write('notes.md', 'Begun.\n'),
    commit('docs: begin'),
    stop,
    write('greet.js', greeting),
    commit('feat: greet'),
  ]);
  model.play(
    'syncer',
    isSyncFaulty
      ? [rewrite('throw 1'), syncCommit, stop, stop, rewrite(greeting), commit('fix: greet')]
      : [rewrite(`${greeting}// Greets.`), syncCommit],
  );

  const runner = user.startMoai(root, 'run');
  const project = openProject(root, user.env);
  onTestFinished(() => project.store.close());
  const asked: string[] = [];
  while (
    !['done', 'held'].includes((await showItem(project, 1)).item.stage) &&
    runner.child.exitCode === null
  ) {
    for (const { value } of await project.store.list<InboxRow>({ prefix: shelves.requests, limit: 1 })) {
      asked.push(`${value.kind} ${value.title}`);
      await approve(project, value.id);
    }
    await setTimeout(50);
  }
  const { item } = await showItem(project, 1);
  expect(item.stage, item.reason).toBe('done');
  const wasAsked = (pattern: RegExp) => asked.some(each => pattern.test(each));
  const timesSentBack = (agent: 'coder' | 'syncer') =>
    model
      .requestsOf(agent)
      .at(-1)
      ?.text.match(/"node greet.js" fails/g)?.length ?? 0;
  const modeForEdits = wasAsked(/Write: /) ? 'default' : 'acceptEdits';
  return {
    asked,
    failures: item.spec?.run?.failures.map(({ command }) => command),
    syncerSentBack: timesSentBack('syncer'),
    program: git('show', `moai/${specId}:greet.js`),
    surfaces: {
      defaultMode: wasAsked(/Bash: node -e/) ? modeForEdits : 'bypassPermissions',
      syncGate: timesSentBack('syncer') > 0 ? 'block' : 'advisory',
      commitGate: wasAsked(/^commit /) ? 'on' : 'off',
      supervision: timesSentBack('coder') > 0 ? 'block' : 'dormant',
    },
  };
}

const slow = { timeout: 400_000 };

test.for([
  ['semi-auto', 'default', 'block', 'on', 'block'],
  ['automatic', 'acceptEdits', 'advisory', 'off', 'block'],
  ['fully-autonomous', 'bypassPermissions', 'advisory', 'off', 'dormant'],
] as const)('%s is %s, sync gate %s, commit gate %s, supervision %s', slow, async (row, context) => {
  needsSandbox(context);
  const [tier, defaultMode, syncGate, commitGate, supervision] = row;
  const { surfaces, failures, syncerSentBack } = await carryThrough(tier, true);
  expect(surfaces).toEqual({ defaultMode, syncGate, commitGate, supervision });
  expect([failures, syncerSentBack]).toEqual(syncGate === 'block' ? [[], 2] : [['node greet.js'], 0]);
});

test(
  'each tier reaches a branch that passes, with fewer approvals than the last and never none',
  slow,
  async context => {
    needsSandbox(context);
    const approvals = [];
    for (const tier of ['semi-auto', 'automatic', 'fully-autonomous']) {
      const { asked, failures, program } = await carryThrough(tier, false);
      expect(failures).toEqual([]);
      expect(execFileSync(process.execPath, ['-e', program], { encoding: 'utf8' })).toBe('hello\n');
      approvals.push(asked.map(each => each.split(' ')[0]));
    }
    expect(approvals).toEqual([
      ['kickoff', 'tool', 'commit', 'turn', 'tool', 'commit', 'tool', 'commit'],
      ['kickoff', 'tool'],
      ['kickoff'],
    ]);
  },
);

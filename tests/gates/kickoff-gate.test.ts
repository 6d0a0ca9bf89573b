import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answerHook } from '../../src/gates/answer-hook.ts';
import { openAutonomous } from '../support/autonomous.ts';
import { bash } from '../support/coding.ts';
import { openGated, specId } from '../support/gated.ts';

const folder = `.moai/specs/${specId}`;
const skill = (args: string) => ({ tool: 'Skill', input: { skill: 'run-spec', args } });

test("before Kickoff a SPEC's session may only read, and write in the SPEC's folder", async () => {
  const site = await openGated('automatic');
  await site.addSpec();
  const signal = new AbortController().signal;
  async function decide(tool_name: string, tool_input: object) {
    const payload = { cwd: site.root, session_id: 's1', tool_name, tool_input };
    const answer = await answerHook('PreToolUse', payload, {
      root: site.root,
      env: site.env,
      spec: 1,
      signal,
    });
    return answer.hookSpecificOutput?.permissionDecision;
  }
  const allowed = [
    'git log --oneline | head',
    'grep -rn x . 2>/dev/null',
    'sed -n 1,5p check.sh',
    `echo x >> ${folder}/plan.md`,
  ];
  const denied = [
    'echo x > a.js',
    'npm test',
    'node -e 1',
    'sed -i s/a/b/ check.sh',
    'sort -o a.js check.sh',
    'find . -name keep -delete',
    'git checkout other',
    'git commit -m x',
    'echo $(touch a.js)',
    `mv check.sh ${folder}/`,
    `echo x > ${folder}/../../../a.js`,
    `${folder}/cat`,
    'PATH=sub cat check.sh',
  ];
  for (const command of allowed) expect(await decide('Bash', { command }), command).toBeUndefined();
  for (const command of denied) expect(await decide('Bash', { command }), command).toBe('deny');
  expect(await decide('mcp__db__migrate', {})).toBe('deny');

  await site.moai('approve', '1-1');
  const write = { file_path: join(site.root, 'a.js') };
  expect(await decide('Write', write)).toBeUndefined();
  site.write({ [`${folder}/plan.md`]: 'Another plan.\n' });
  expect(await decide('Write', write)).toBe('deny');
});

test("moai claude --spec changes no code before Kickoff, and works under the SPEC's conditions after it", async () => {
  const site = await openGated('automatic');
  await site.addSpec();
  const write = (name: string) => ({
    tool: 'Write',
    input: { file_path: join(site.root, name), content: '' },
  });
  await site.launched(
    [write('ok'), bash('touch ok'), write(`${folder}/progress.md`)],
    'Work.',
    '--spec',
    specId,
  );
  expect([site.has('ok'), site.has(`${folder}/progress.md`)]).toEqual([false, true]);
  expect(site.results()[0]).toContain('has no Kickoff Approval');

  await site.moai('approve', '1-1');
  await site.launched([write('ok'), { text: 'Done.' }, write('greet.js')], 'Work.', `--spec=${specId}`);
  expect(site.heard()).toContain('$ node greet.js');
  expect(site.has('greet.js')).toBe(true);
  expect((await site.attempt(site.root, 'claude', '--spec', 'SPEC-NO-001')).stderr).toContain('No SPEC');
});

test.each(['plain', 'launched'] as const)('in a %s claude, run-spec needs an approved SPEC', async way => {
  const site = await openGated('automatic');
  await site.addSpec();
  const body = 'You implement a SPEC that a person has approved';
  await site[way]([skill(''), skill(specId)]);
  expect(site.results()).toEqual([
    expect.stringContaining('takes one SPEC'),
    expect.stringContaining('no Kickoff'),
  ]);
  await site[way]([], `/run-spec ${specId}`);
  expect(site.heard()).not.toContain(body);
  await site.moai('approve', '1-1');
  await site[way]([], `/run-spec ${specId.toLowerCase()}`);
  expect(site.heard()).toContain(body);
});

test('at fully-autonomous a commit and a subagent pass failing checks, and a goal still binds', async context => {
  const site = await openAutonomous(context, { '.moai/config/pipeline.yaml': 'checks: ["exit 1"]\n' });
  await site.moai('sandbox', 'verify');
  expect(await site.json('tier')).toMatchObject({ tier: 'fully-autonomous' });
  const agent = { description: 'Build', prompt: 'Build it.', subagent_type: 'general-purpose' };
  const commit = 'git -c user.name=Test -c user.email=test@example.com commit --allow-empty -m "docs: sync"';
  site.play(bash(commit), { tool: 'Agent', input: { ...agent, run_in_background: false } });
  await site.moai('goal', 'arm', 'false', '--max-turns', '1');
  await site.moai('claude', '-p', 'Work.');
  const heard = JSON.stringify(site.model.requests.map(({ body }) => body.messages));
  expect(heard).toContain('not met yet');
  expect(heard).not.toMatch(/The work is not complete|The sync gate failed/);
  expect((await site.moai('log')).stdout).toContain('It is advisory at this tier');
});

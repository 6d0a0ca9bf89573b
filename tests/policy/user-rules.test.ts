import { expect, test } from 'vitest';
import { guard } from '../../src/policy/guard.ts';
import { teamRules } from '../../src/policy/team-rules.ts';
import { allowRuleFor, isAllowedBy } from '../../src/policy/user-rules.ts';
import { everyday } from './everyday.ts';
import { bash, home, judge, root, world } from './world.ts';

const rules = (...texts: readonly string[]) => texts.map(text => ({ text, base: root }));
const call = (tool: string, input: Record<string, unknown>) => ({ tool, input, cwd: root });
const read = (path: string) => call('Read', { file_path: path });
const fetch = (url: string) => call('WebFetch', { url });

test.each([
  ['Bash(npm publish:*)', bash('sh -c "npm --tag next publish"'), bash('npm publisher')],
  ['Bash(git tag *)', bash('/usr/bin/git -C web tag'), bash('echo git tag v1')],
  ['Bash(rm -rf *)', bash('rm dist --force -R'), bash('rm -f a.ts')],
  ['Bash(make clean)', bash('env make "clean"'), bash('make clean all')],
  ['Bash(cat * | wc*)', bash('cat a|wc -l'), bash('cat a')],
  ['Read(./private/**)', bash('cat web/private/a'), bash('cat private.md')],
  ['Read(/src/*.ts)', read(`${root}/src/a.ts`), read(`${root}/web/src/a.ts`)],
  ['Read(~/other/**)', read(`${root}/outside/notes.txt`), read(`${home}/a`)],
  ['Read(//etc/hosts)', bash('cd /etc; head hosts'), read(`${root}/etc/hosts`)],
  ['Edit(/web/package.json)', bash('rm -r web'), bash('cat web/package.json')],
  ['WebFetch(domain:example.com)', fetch('https://EXAMPLE.com./a'), fetch('https://example.com.test')],
  ['mcp__db', call('mcp__db__query', {}), call('mcp__dbx__query', {})],
  ['Skill(ship *)', call('Skill', { skill: 'ship' }), call('Skill', { skill: 'shipping' })],
  ['Agent(Explore)', call('Agent', { subagent_type: 'Explore' }), call('Agent', {})],
  ['Bash', call('Monitor', { command: 'ls' }), read(`${root}/a.ts`)],
])('the deny rule %s stops its call and no other', (text, stopped, left) => {
  const context = world({ deny: rules(text) });
  expect(guard(stopped, context)).toMatchObject({ decision: 'deny', rule: text });
  expect(guard(left, context)).toEqual({ decision: 'none' });
});

test('an ask is tool-wide only when nothing else asks', () => {
  expect(judge('ls', { ask: rules('Bash') })).toMatchObject({ decision: 'ask', toolWide: true });
  expect(judge('git push', { ask: rules('Bash') })).not.toHaveProperty('toolWide');
  expect(judge('ls', { ask: rules('Bash', 'Bash(ls:*)') })).not.toHaveProperty('toolWide');
});

test("the team's rules change no ruling on everyday work", () => {
  const team = { deny: rules(...teamRules.deny), ask: rules(...teamRules.ask) };
  expect(everyday.filter(command => judge(command, team).decision !== judge(command).decision)).toEqual([]);
});

test.each([
  [bash('npm  test 2>&1'), 'Bash(npm test)'],
  [call('Write', { file_path: `${root}/a.ts` }), `Edit(/${root}/a.ts)`],
  [fetch('https://example.com/a'), 'WebFetch(domain:example.com)'],
  [call('mcp__db__query', {}), 'mcp__db__query'],
])('always allowing %j adds %s, which covers it', (made, rule) => {
  expect(allowRuleFor(made, world())).toBe(rule);
  expect(isAllowedBy([rule], made, world())).toBe(true);
});

test.each(['git push', 'ls *', 'ls; pwd', 'ls $DIR'])('%s has no safe allow rule', command => {
  expect(allowRuleFor(bash(command), world())).toBeUndefined();
});

test.each([
  'npm test; id',
  'npm test > a.ts',
  'npm test $(id)',
  'A=1 npm test',
  'npm test "open',
  'git push',
])('allow rules do not cover %s', command =>
  expect(isAllowedBy(['Bash(npm test:*)', 'Bash(git *)'], bash(command), world())).toBe(false),
);

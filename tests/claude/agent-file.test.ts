import { expect, test } from 'vitest';
import { readAgentFile } from '../../src/claude/agent-file.ts';
import { scratch } from '../support/scratch.ts';

const read = (text: string) => readAgentFile(scratch({ 'critic.md': text }), 'critic.md');
const all = ['Read', 'Grep', 'Glob'];

test.each([
  ['tools: Glob, Bash, Read, mcp__docs__Grep', ['Read', 'Glob']],
  ['tools:\n  - Read\n  # - Glob\n  - Write\nmodel: Grep', ['Read']],
  ['tools:\n- "Grep"\n\n- Read', ['Read', 'Grep']],
  ['tools: [\n  Read,\n  Bash(Grep *)\n]', ['Read']],
  ['tools: [git, shell]', []],
  ['tools: "*"', all],
  ['tools:\nmodel: opus', all],
  ['description: Use when: a plan is ready. Example: "x"', all],
  ['description: |\n  tools: Bash', all],
  ['disallowedTools: Grep', ['Read', 'Glob']],
])('front matter %j leaves the tools %j, however the file was saved', (front, tools) => {
  const text = `---\nname: critic\n${front}\n---\n\nJudge.\nStrictly.\n`;
  for (const saved of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`]) {
    expect(read(saved)).toMatchObject({ prompt: 'Judge.\nStrictly.', tools });
  }
});

test('a file with no front matter is all prompt', () => {
  expect(read('Judge.')).toMatchObject({ prompt: 'Judge.', tools: all });
});

test('the hash covers the front matter too', () => {
  expect(read('---\ntools: Read\n---\nJudge.').hash).not.toBe(read('---\ntools: Grep\n---\nJudge.').hash);
});

test('a missing or empty file says what to do', () => {
  expect(() => readAgentFile(scratch(), 'critic.md')).toThrow(/critic.md does not exist.*moai init/);
  expect(() => read('---\nname: critic\n---\n\n')).toThrow(/critic.md has no instructions/);
});

import { expect, test } from 'vitest';
import { commands } from '../../src/cli/command-table.ts';
import { paths } from '../../src/project/paths.ts';
import { startMoai } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';

const open =
  'check completion demo doctor explain goal hook inbox init kill list log review show stats status submit tier'.split(
    ' ',
  );

const nameOf = (usage: string) => usage.replace(/ [<[].*/, '');

async function inAgentShell(args: string[], marker = 'CLAUDE_CODE_CHILD_SESSION') {
  const cwd = scratch({ [paths.pipeline]: 'agent: none\n' });
  return startMoai(args, { cwd, env: { HOME: scratch(), [marker]: '1' } }).ended;
}

const refusal = { code: 3, stdout: '', stderr: expect.stringContaining("is the operator's") };

test('the commands that are open to agents are these and no others', () => {
  const names = commands.filter(row => row.forAgents).map(row => nameOf(row.usage));
  expect(names.sort()).toEqual(open);
});

test.each(commands.map(row => row.usage).filter(usage => !open.includes(nameOf(usage))))(
  'an agent is refused "moai %s"',
  async usage => {
    const args = usage.replace(/ \[.*/, '').replace(/<.*?>/g, '1').split(' ');
    expect(await inAgentShell(args)).toMatchObject(refusal);
  },
);

test.each(['CLAUDE_CODE_CHILD_SESSION', 'MOAI_AGENT'])(
  'with %s the tier is read but never set',
  async marker => {
    expect((await inAgentShell(['tier'], marker)).code).toBe(0);
    expect(await inAgentShell(['tier', 'automatic'], marker)).toMatchObject(refusal);
    expect(await inAgentShell([], marker)).toMatchObject(refusal);
  },
);

test('an agent may throw the kill switch', async () => {
  expect((await inAgentShell(['kill'])).code).toBe(0);
});

test("an IDE's terminal is a person's", async () => {
  expect((await inAgentShell(['resume'], 'CLAUDECODE')).code).toBe(0);
});

import { type CommandRow, count } from './command-row.ts';

export const goalCommand: CommandRow = {
  group: 'Work',
  usage: 'goal <action> [conditions...]',
  choices: ['arm', 'status', 'clear'],
  forAgents: 'status',
  does: 'arm: keep agents going until "COMMAND [exits N]" holds; status; clear',
  example: 'moai goal arm "npm test" --max-turns 10',
  flags: [
    ['--spec <id>', "this SPEC's goal, and not the project's"],
    ['--session <id>', "this session's goal, and not the project's"],
    count('--max-turns', 'how often an agent is sent back (default: 20)'),
  ],
  load: async () => (await import('./commands/goal.ts')).goal,
};

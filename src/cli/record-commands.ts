import { type CommandRow, count } from './command-row.ts';

/** The commands that learn from the record. */
export const recordCommands: readonly CommandRow[] = [
  {
    group: 'Look',
    usage: 'stats',
    forAgents: 'always',
    does: 'show the pass rate, what fails most, repairs, cost and waiting',
    example: 'moai stats --days 7',
    flags: [
      count('--days', 'how far back to look (default: 30)'),
      ['--type <type>', 'only this content type'],
    ],
    load: async () => (await import('./commands/stats.ts')).stats,
  },
  {
    group: 'Look',
    usage: 'replay',
    does: 'try a changed or proposed rubric or critic on past drafts; it asks before it spends',
    example: 'moai replay --proposal r12',
    flags: [
      ['--type <type>', 'only this content type'],
      count('--limit', 'how many past drafts to take (default: 20)'),
      ['--proposal <id>', 'a proposal in the inbox, in place of the files on disk'],
      ['-y, --yes', 'do not ask first'],
    ],
    load: async () => (await import('./commands/replay.ts')).replay,
  },
];

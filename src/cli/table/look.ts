import { type CommandRow, count } from '../command-row.ts';

export const lookCommands: readonly CommandRow[] = [
  {
    usage: 'status',
    forAgents: 'always',
    does: 'show the tier, the runner and what needs a person',
    example: 'moai status',
    load: async () => (await import('../commands/status.ts')).status,
  },
  {
    usage: 'list',
    forAgents: 'always',
    does: 'list items, newest first',
    example: 'moai list --stage quarantined',
    flags: [
      ['--stage <stage>', 'only items at this stage'],
      ['--type <type>', 'only items of this content type'],
      count('--limit', 'how many to list (default: 50, or all with --json)'),
    ],
    load: async () => (await import('../commands/list.ts')).list,
  },
  {
    usage: 'show <id>',
    forAgents: 'always',
    does: 'show an item with its findings, timeline and text, or a request such as r12',
    example: 'moai show 14',
    flags: [count('--at', "show this version's text")],
    load: async () => (await import('../commands/show.ts')).show,
  },
  {
    usage: 'log',
    forAgents: 'always',
    does: 'show who did what',
    example: 'moai log --follow',
    flags: [
      ['-f, --follow', 'keep printing new events; with --json, one object a line'],
      ['--item <id>', "only this item's events"],
      count('--limit', 'how many of the latest to show (default: 50, or all with --json)'),
    ],
    load: async () => (await import('../commands/log.ts')).log,
  },
  {
    usage: 'explain <command>',
    forAgents: 'always',
    does: "show what the guard would say to an agent's command, without running it",
    example: 'moai explain "git push --force"',
    load: async () => (await import('../commands/explain.ts')).explain,
  },
  {
    usage: 'inbox',
    forAgents: 'always',
    does: 'list the requests that wait for a person',
    example: 'moai inbox',
    flags: [count('--limit', 'how many to list (default: 50, or all with --json)')],
    load: async () => (await import('../commands/list.ts')).inbox,
  },
  {
    usage: 'stats',
    forAgents: 'always',
    does: 'show the pass rate, what fails most, repairs, cost and waiting',
    example: 'moai stats --days 7',
    flags: [
      count('--days', 'how far back to look (default: 30)'),
      ['--type <type>', 'only this content type'],
    ],
    load: async () => (await import('../commands/stats.ts')).stats,
  },
  {
    usage: 'replay',
    does: 'try a changed or proposed rubric or critic on past drafts; it asks before it spends',
    example: 'moai replay --proposal r12',
    flags: [
      ['--type <type>', 'only this content type'],
      count('--limit', 'how many past drafts to take (default: 20)'),
      ['--proposal <id>', 'a proposal in the inbox, in place of the files on disk'],
      ['-y, --yes', 'do not ask first'],
    ],
    load: async () => (await import('../commands/replay.ts')).replay,
  },
];

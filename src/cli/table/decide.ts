import { type CommandRow, count } from '../command-row.ts';

const decisions = () => import('../commands/decide.ts');

export const decideCommands: readonly CommandRow[] = [
  {
    usage: 'approve <id>',
    does: 'approve a request',
    example: 'moai approve 14-1',
    flags: [['--always', 'also allow the like from now on, where the request offers that']],
    load: async () => (await import('../commands/answer.ts')).approve,
  },
  {
    usage: 'reject <id>',
    does: 'reject a request',
    example: 'moai reject 14-1 --note "The second figure has no source."',
    flags: [['--note <text>', 'what is wrong; it goes to the fixer as a finding']],
    load: async () => (await import('../commands/answer.ts')).reject,
  },
  {
    usage: 'allowed',
    does: 'list what agents may always do, or take a rule back',
    example: 'moai allowed --remove "Bash(npm test)"',
    flags: [['--remove <rule>', 'ask about such calls again']],
    load: async () => (await import('../commands/allowed.ts')).allowed,
  },
  {
    usage: 'accept',
    does: 'show the changes to rubrics and the rest of the constitution, and accept them',
    example: 'moai accept',
    flags: [['-y, --yes', 'accept without asking']],
    load: async () => (await import('../commands/accept.ts')).accept,
  },
  {
    usage: 'kill',
    forAgents: 'always',
    does: 'stop the agents and all sending, until "moai resume"',
    example: 'moai kill --all',
    flags: [['--all', 'in every project of this user']],
    load: async () => (await import('../commands/kill.ts')).kill,
  },
  {
    usage: 'resume',
    does: 'lift the kill switch',
    example: 'moai resume',
    load: async () => (await import('../commands/kill.ts')).resume,
  },
  {
    usage: 'edit <id>',
    does: 'change an item in $EDITOR; it is then reviewed afresh',
    example: 'moai edit 14',
    flags: [['--meta', 'edit the internal metadata, not the draft']],
    load: async () => (await import('../commands/edit.ts')).edit,
  },
  {
    usage: 'requeue <id>',
    does: "give a quarantined item two new repairs, or clear a held item's errors",
    example: 'moai requeue 14',
    load: async () => (await decisions()).requeue,
  },
  {
    usage: 'quarantine <id>',
    does: 'set an unpublished item aside',
    example: 'moai quarantine 14 --note "Wait for the release."',
    flags: [['--note <text>', 'why']],
    load: async () => (await decisions()).quarantine,
  },
  {
    usage: 'discard <id>',
    does: 'give an item up; its versions are kept',
    example: 'moai discard 14',
    flags: [['--undo', 'bring a discarded item back, into quarantine']],
    load: async () => (await decisions()).discard,
  },
  {
    usage: 'override <id>',
    does: 'waive a FAIL, or one finding, for these bytes',
    example: 'moai override 14 --finding 2 --note "The figure is our own."',
    flags: [
      count('--finding', 'the finding, as "moai show" numbers it'),
      ['--note <text>', 'why (required)'],
    ],
    load: async () => (await decisions()).override,
  },
];

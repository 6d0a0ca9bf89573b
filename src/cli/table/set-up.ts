import { tiers } from '../../policy/tiers.ts';
import type { CommandRow } from '../command-row.ts';

export const setUpCommands: readonly CommandRow[] = [
  {
    usage: 'init [dir]',
    // It refuses an agent itself where there is a project already.
    forAgents: 'always',
    does: 'set up a project',
    example: 'moai init my-blog --autonomy-tier semi-auto --yes',
    flags: [
      ['--autonomy-tier <tier>', 'semi-auto, automatic or fully-autonomous'],
      ['--agent <agent>', 'claude, or none for machine checks with you as the critic'],
      ['--language <language>', 'en or ja, for the rubrics'],
      ['--site <site>', 'zenn, qiita, hugo, astro, jekyll or none (default: as noticed)'],
      ['--checks <commands...>', 'what must pass before a commit, each in quotes (default: as noticed)'],
      ['--no-checks', 'set no checks'],
      ['--scope <scope>', "local, or user to put the tier's defaultMode in your user-level settings"],
      ['--codeowners <owners>', 'add CODEOWNERS lines for the constitution, such as @me'],
      ['--no-codeowners', 'add none'],
      ['-y, --yes', 'take the default for every question'],
      ['--dry-run', 'show what would be written'],
    ],
    load: async () => (await import('../commands/init.ts')).init,
  },
  {
    usage: 'uninit [dir]',
    does: 'take back what init added; drafts and your own changes are kept',
    example: 'moai uninit --dry-run',
    flags: [
      ['-y, --yes', 'do not ask first'],
      ['--dry-run', 'show what would be taken back'],
    ],
    load: async () => (await import('../commands/uninit.ts')).uninit,
  },
  {
    usage: 'demo [dir]',
    forAgents: 'always',
    does: 'open a sample project, which needs no model',
    example: 'moai demo',
    load: async () => (await import('../commands/demo.ts')).demo,
  },
  {
    usage: 'tier [tier]',
    choices: tiers,
    forAgents: 'without operands',
    does: 'show or change how often a person approves',
    example: 'moai tier automatic',
    load: async () => (await import('../commands/tier.ts')).tier,
  },
  {
    usage: 'doctor',
    forAgents: 'always',
    does: 'prove that the gates hold, and check the set-up; it costs nothing',
    example: 'moai doctor',
    load: async () => (await import('../commands/doctor.ts')).doctor,
  },
  {
    usage: 'sandbox <action>',
    choices: ['verify'],
    does: 'verify: prove the sandbox, which fully-autonomous needs; it costs nothing',
    example: 'moai sandbox verify',
    load: async () => (await import('../commands/sandbox.ts')).sandbox,
  },
  {
    usage: 'store <action> <from> <to>',
    choices: ['copy'],
    does: 'copy: move a project between a file and PostgreSQL (a URL, or env:NAME), or back a file up',
    example: 'moai store copy .moai/state/moai.db env:MOAI_STORE_URL',
    load: async () => (await import('../commands/store.ts')).store,
  },
  {
    usage: 'hook <event> [project]',
    forAgents: 'always',
    does: "answer one of Claude Code's hooks; init sets them up",
    example: 'moai hook PreToolUse < payload.json',
    load: async () => (await import('../commands/hook.ts')).hook,
  },
];

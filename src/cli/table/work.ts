import { type CommandRow, count, type Flag, port } from '../command-row.ts';

const type: Flag = ['--type <type>', 'the content type in pipeline.yaml (default: blog)'];

export const workCommands: readonly CommandRow[] = [
  {
    usage: 'console',
    does: 'open the console; "moai" alone does the same',
    example: 'moai --no-run',
    flags: [['--no-run', 'only watch: start no runner']],
    load: async () => (await import('../commands/home.ts')).home,
  },
  {
    usage: 'web',
    does: 'open a page with the tier, the kill switch and the items',
    example: 'moai web --no-open',
    flags: [port, ['--no-open', 'only print the address']],
    load: async () => (await import('../commands/web.ts')).web,
  },
  {
    usage: 'check <files...>',
    forAgents: 'always',
    does: "run the rubric's machine checks",
    example: 'moai check drafts/*.md',
    flags: [type],
    load: async () => (await import('../commands/check.ts')).check,
  },
  {
    usage: 'review <file>',
    forAgents: 'always',
    does: 'run the checks and the critic on a file, without queuing it',
    example: 'moai review drafts/post.md',
    flags: [type],
    load: async () => (await import('../commands/review.ts')).review,
  },
  {
    usage: 'submit <files...>',
    forAgents: 'always',
    does: 'queue drafts',
    example: 'moai submit drafts/launch.md --type post',
    flags: [type],
    load: async () => (await import('../commands/submit.ts')).submit,
  },
  {
    usage: 'write <topic...>',
    does: 'have a draft written on a topic',
    example: 'moai write "What we learned about build caches" --type blog',
    flags: [type],
    load: async () => (await import('../commands/write.ts')).write,
  },
  {
    usage: 'import <dir>',
    does: "record a site's articles as published; nothing is sent",
    example: 'moai import content/posts',
    flags: [type],
    load: async () => (await import('../commands/import.ts')).importSite,
  },
  {
    usage: 'spec <action> [words...]',
    choices: ['new', 'add', 'diff', 'merge'],
    does: 'start a SPEC (new REQUEST, add DIR), or take its result (diff ID, merge ID)',
    example: 'moai spec new "Add a --quiet flag"',
    load: async () => (await import('../commands/spec.ts')).spec,
  },
  {
    usage: 'run',
    does: 'review, repair and publish, without a screen',
    example: 'moai run --until-idle',
    flags: [
      ['--until-idle', 'end when nothing can move without a person or the clock'],
      ['--dry-run', 'show what would go where and when, and do nothing'],
      count('--jobs', 'how many agents may run at once (default: 2)'),
    ],
    load: async () => (await import('../commands/run.ts')).run,
  },
  {
    usage: 'claude [args...]',
    does: "open Claude Code with the tier's mode and the gates; all arguments but --spec go to it",
    example: 'moai claude --spec SPEC-AUTH-001 --continue',
    passesArguments: true,
    load: async () => (await import('../commands/claude.ts')).claude,
  },
  {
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
    load: async () => (await import('../commands/goal.ts')).goal,
  },
];

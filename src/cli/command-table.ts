import { badInput } from '../errors.ts';

type Flag = readonly [flags: string, does: string, parse?: (text: string) => unknown];

/** A command. `load` brings in its code, so that no command pays for another's. */
export interface CommandRow {
  readonly group: 'Set up' | 'Work' | 'Look' | 'Decide';
  readonly usage: string;
  readonly does: string;
  readonly example: string;
  readonly flags?: readonly Flag[];
  /** Every argument, even one that looks like a flag, goes to the action in one list. */
  readonly passesArguments?: boolean;
  /** The action takes the operands in order, then the flags. */
  readonly load: () => Promise<(...given: never[]) => Promise<void>>;
}

const count = (name: string, does: string): Flag => [
  `${name} <n>`,
  does,
  text => {
    const digits = text.normalize('NFKC').trim();
    if (!/^[1-9]\d{0,8}$/.test(digits))
      throw badInput(`${name} takes a whole number from 1 up, not "${text}".`);
    return Number(digits);
  },
];

const type: Flag = ['--type <type>', 'the content type in pipeline.yaml (default: blog)'];

const decisions = () => import('./commands/decide.ts');

export const commands: readonly CommandRow[] = [
  {
    group: 'Set up',
    usage: 'init [dir]',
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
    load: async () => (await import('./commands/init.ts')).init,
  },
  {
    group: 'Set up',
    usage: 'uninit [dir]',
    does: 'take back what init added; drafts and your own changes are kept',
    example: 'moai uninit --dry-run',
    flags: [
      ['-y, --yes', 'do not ask first'],
      ['--dry-run', 'show what would be taken back'],
    ],
    load: async () => (await import('./commands/uninit.ts')).uninit,
  },
  {
    group: 'Set up',
    usage: 'hook <event> [project]',
    does: "answer one of Claude Code's hooks; init sets them up",
    example: 'moai hook PreToolUse < payload.json',
    load: async () => (await import('./commands/hook.ts')).hook,
  },
  {
    group: 'Set up',
    usage: 'demo [dir]',
    does: 'open a sample project, which needs no model',
    example: 'moai demo',
    load: async () => (await import('./commands/demo.ts')).demo,
  },
  {
    group: 'Set up',
    usage: 'tier [tier]',
    does: 'show or change how often a person approves',
    example: 'moai tier automatic',
    load: async () => (await import('./commands/tier.ts')).tier,
  },
  {
    group: 'Work',
    usage: 'console',
    does: 'open the console; "moai" alone does the same',
    example: 'moai --no-run',
    flags: [['--no-run', 'only watch: start no runner']],
    load: async () => (await import('./commands/home.ts')).home,
  },
  {
    group: 'Work',
    usage: 'check <files...>',
    does: "run the rubric's machine checks",
    example: 'moai check drafts/*.md',
    flags: [type],
    load: async () => (await import('./commands/check.ts')).check,
  },
  {
    group: 'Work',
    usage: 'review <file>',
    does: 'run the checks and the critic on a file, without queuing it',
    example: 'moai review drafts/post.md',
    flags: [type],
    load: async () => (await import('./commands/review.ts')).review,
  },
  {
    group: 'Work',
    usage: 'submit <files...>',
    does: 'queue drafts',
    example: 'moai submit drafts/launch.md --type post',
    flags: [type],
    load: async () => (await import('./commands/submit.ts')).submit,
  },
  {
    group: 'Work',
    usage: 'run',
    does: 'review, repair and publish, without a screen',
    example: 'moai run --until-idle',
    flags: [
      ['--until-idle', 'end when nothing can move without a person or the clock'],
      count('--jobs', 'how many agents may run at once (default: 2)'),
    ],
    load: async () => (await import('./commands/run.ts')).run,
  },
  {
    group: 'Work',
    usage: 'claude [args...]',
    does: "open Claude Code with the tier's mode and the gates; all arguments go to it",
    example: 'moai claude --continue',
    passesArguments: true,
    load: async () => (await import('./commands/claude.ts')).claude,
  },
  {
    group: 'Look',
    usage: 'status',
    does: 'show the tier, the runner and what needs a person',
    example: 'moai status',
    load: async () => (await import('./commands/status.ts')).status,
  },
  {
    group: 'Look',
    usage: 'list',
    does: 'list items, newest first',
    example: 'moai list --stage quarantined',
    flags: [
      ['--stage <stage>', 'only items at this stage'],
      ['--type <type>', 'only items of this content type'],
      count('--limit', 'how many to list (default: 50, or all with --json)'),
    ],
    load: async () => (await import('./commands/list.ts')).list,
  },
  {
    group: 'Look',
    usage: 'show <id>',
    does: 'show an item: its findings, timeline and text',
    example: 'moai show 14',
    flags: [count('--at', "show this version's text")],
    load: async () => (await import('./commands/show.ts')).show,
  },
  {
    group: 'Look',
    usage: 'log',
    does: 'show who did what',
    example: 'moai log --follow',
    flags: [
      ['-f, --follow', 'keep printing new events; with --json, one object a line'],
      ['--item <id>', "only this item's events"],
      count('--limit', 'how many of the latest to show (default: 50, or all with --json)'),
    ],
    load: async () => (await import('./commands/log.ts')).log,
  },
  {
    group: 'Look',
    usage: 'explain <command>',
    does: "show what the guard would say to an agent's command, without running it",
    example: 'moai explain "git push --force"',
    load: async () => (await import('./commands/explain.ts')).explain,
  },
  {
    group: 'Look',
    usage: 'inbox',
    does: 'list the requests that wait for a person',
    example: 'moai inbox',
    flags: [count('--limit', 'how many to list (default: 50, or all with --json)')],
    load: async () => (await import('./commands/list.ts')).inbox,
  },
  {
    group: 'Decide',
    usage: 'approve <id>',
    does: 'approve a request',
    example: 'moai approve 14-1',
    load: async () => (await import('./commands/answer.ts')).approve,
  },
  {
    group: 'Decide',
    usage: 'reject <id>',
    does: 'reject a request',
    example: 'moai reject 14-1 --note "The second figure has no source."',
    flags: [['--note <text>', 'what is wrong; it goes to the fixer as a finding']],
    load: async () => (await import('./commands/answer.ts')).reject,
  },
  {
    group: 'Decide',
    usage: 'allowed',
    does: 'list what agents may always do, or take a rule back',
    example: 'moai allowed --remove "Bash(npm test)"',
    flags: [['--remove <rule>', 'ask about such calls again']],
    load: async () => (await import('./commands/allowed.ts')).allowed,
  },
  {
    group: 'Decide',
    usage: 'edit <id>',
    does: 'change an item in $EDITOR; it is then reviewed afresh',
    example: 'moai edit 14',
    flags: [['--meta', 'edit the internal metadata, not the draft']],
    load: async () => (await import('./commands/edit.ts')).edit,
  },
  {
    group: 'Decide',
    usage: 'requeue <id>',
    does: "give a quarantined item two new repairs, or clear a held item's errors",
    example: 'moai requeue 14',
    load: async () => (await decisions()).requeue,
  },
  {
    group: 'Decide',
    usage: 'quarantine <id>',
    does: 'set an unpublished item aside',
    example: 'moai quarantine 14 --note "Wait for the release."',
    flags: [['--note <text>', 'why']],
    load: async () => (await decisions()).quarantine,
  },
  {
    group: 'Decide',
    usage: 'discard <id>',
    does: 'give an item up; its versions are kept',
    example: 'moai discard 14',
    flags: [['--undo', 'bring a discarded item back, into quarantine']],
    load: async () => (await decisions()).discard,
  },
  {
    group: 'Decide',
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

// What is known to leave files alone. Anything that is not listed here is taken to change them.
import { names } from '../policy/flags.ts';
import { isWithin } from '../policy/locate.ts';
import { type Command, isKnown, type Touch, type Trace } from '../policy/trace.ts';
import { editTools, readTools, shellTools } from '../policy/trace-call.ts';

const lookers = names(
  ': [ test true false cd pushd popd pwd echo printf cat head tail wc ls stat du grep egrep fgrep diff cmp cut tr nl jq basename dirname realpath readlink which date sleep exit set moai',
);

/** The trace names every file that these write. */
const plainWriters = names('mkdir touch rm mv tee');

const lookingVerbs = names('status diff log show blame grep ls-files ls-tree rev-parse rev-list shortlog');

const without =
  (flags: RegExp) =>
  ({ args }: Command) =>
    !args.some(arg => flags.test(arg));

/** Programs that can also write or start another, and when they do neither. */
const sometimesLooking: Readonly<Record<string, (command: Command) => boolean>> = {
  find: without(/^-(exec|ok|delete|fprint|fls)/),
  rg: without(/^--(pre|hostname-bin)/),
  sort: without(/^(-\w*o|--(o|co))/),
  sed: ({ args: [flag, script = '', ...files] }) =>
    flag === '-n' && /^[\d,$]+p$/.test(script) && !files.some(file => file.startsWith('-')),
  git: ({ args: [verb = '', ...args], words }) =>
    (lookingVerbs.has(verb) ||
      (verb === 'branch' && args.every(arg => /^(-[arv]+|--show-current)$/.test(arg)))) &&
    !words.some(word => /^(-c$|-\w*O|--(ou|op|ex(t|ec)|git-dir|config))/.test(word)),
};

export function onlyLooks(command: Command): boolean {
  const { program, words } = command;
  // A file of the same name in some folder could be anything.
  if (words[0]?.includes('/') && !/^(\/usr)?\/bin\/[^/]+$/.test(words[0])) return false;
  if (lookers.has(program) || plainWriters.has(program)) return true;
  return (
    Object.hasOwn(sometimesLooking, program) &&
    words.every(isKnown) &&
    sometimesLooking[program]?.(command) === true
  );
}

export const writesOf = ({ touches, doubts }: Trace): Touch[] =>
  [...touches, ...doubts].filter(
    ({ kind, path }) => kind !== 'read' && !/^\/dev\/(null|stdout|stderr|tty)$/.test(path),
  );

/** A subagent's own calls pass the same gates. */
const talkingTools =
  /^(Agent|Task\w*|TodoWrite|Skill|ToolSearch|Web(Fetch|Search)|AskUserQuestion|(Enter|Exit)PlanMode|SendMessage|LSP)$/;

/** Whether a call is sure to change no file, other than in the folder given. */
export function changesNothing(trace: Trace, exceptIn?: string): boolean {
  const { call, commands, signs, assigned } = trace;
  if (talkingTools.test(call.tool)) return call.input.isolation === undefined;
  if (![...readTools, ...editTools, ...shellTools].includes(call.tool) || signs.size > 0) return false;
  // Such variables as PATH decide what a program does.
  if ([...assigned].some(name => /^[A-Z_]{2}|^path$/.test(name))) return false;
  const isExcepted = ({ real }: Touch) => exceptIn !== undefined && isKnown(real) && isWithin(exceptIn, real);
  return commands.every(onlyLooks) && writesOf(trace).every(isExcepted);
}

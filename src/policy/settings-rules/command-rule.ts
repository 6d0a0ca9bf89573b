import { readFlags, spells, startsWithOperands } from '../flags.ts';
import type { Command, Trace } from '../trace.ts';
import { fitsStars } from '../wildcard.ts';
import { fitsWords } from './parse-rule.ts';

const synonyms = new Map([
  ['--force', '-f'],
  ['--recursive', '-r'],
  ['-R', '-r'],
]);

const sameFlag = (given: string, wanted: string) =>
  spells(given, wanted) || (synonyms.get(given) ?? given) === (synonyms.get(wanted) ?? wanted);

/** Whether a command has the rule's program, operands and flags, however the flags are ordered or bundled. */
function fitsReordered(content: string, home: string): (command: Command) => boolean {
  const stem = content.replace(/[: ]\*$/, '');
  const isOpen = content.endsWith('*');
  const [name = '', ...words] = stem
    .split(/\s+/)
    .map(word => word.replace(/['"]/g, '').replace(/^(~|\$HOME)(?=\/|$)/, home));
  const wanted = readFlags(words.map(word => word.replace(/^(-.*)\*$/, '$1')));
  // A flag's value has no fixed place, so such a rule is compared as text alone.
  if (words.some(word => /^-.*=/.test(word))) return () => false;
  return ({ program, args }) => {
    if (program !== name.toLowerCase()) return false;
    const { given, operands } = readFlags(args);
    const isExact = operands.length === wanted.operands.length && given.length === wanted.given.length;
    return (
      (isOpen || isExact) &&
      wanted.given.every(flag => given.some(each => sameFlag(each, flag))) &&
      startsWithOperands(args, wanted.operands, fitsStars)
    );
  };
}

/** Whether a deny or ask rule such as `npm publish:*` fits any command of the call. */
export function commandRuleStops(content: string, { commands, typed, context }: Trace): boolean {
  const fitsText = (text: string) => fitsWords(content, text);
  const name = /^[\w-]+(?=[ :]|$)/.exec(content)?.[0].toLowerCase();
  // Most rules name another program, and there may be hundreds of them.
  const candidates = name
    ? commands.filter(({ program }) => program === name.replace(/^(python|pip)\d$/, '$1'))
    : commands;
  if (typed.some(fitsText)) return true;
  if (candidates.length === 0) return false;
  const fitsCommand = fitsReordered(content, context.home);
  return candidates.some(command => {
    const { program, args, words } = command;
    const [first = '', ...rest] = words;
    const spellings = [words, [program, ...args], [first.slice(first.lastIndexOf('/') + 1), ...rest]];
    return spellings.some(each => fitsText(each.join(' '))) || fitsCommand(command);
  });
}

import type { HereDoc, Word, WordPart } from 'unbash';
import { unknown } from '../trace.ts';
import { parameterValues, valuesOf } from './parameters.ts';
import { expandBraces, expandGlob, expandTilde, quote, unquote } from './patterns.ts';
import { childOf, lookUp, nested, type Scope } from './scope.ts';

/** Marks where one word ends and the next begins. */
const gap = '\uf8f2';
/** Marks a pair of quotes, which keeps a word alive even if it is empty. */
const quotes = '\uf8f3';

const withoutMarks = (pattern: string) => pattern.replaceAll(quotes, '').replaceAll(gap, ' ');

/** A value outside quotes is split into words, and its stars still count. */
function spliced(values: readonly string[], scope: Scope, isQuoted: boolean): string {
  if (isQuoted) return values.map(quote).join(quotes + gap + quotes);
  const separators = new Set(lookUp(scope, 'IFS')?.[0]?.slice(0, 16) ?? '');
  const letterOf = (letter: string) => {
    if (separators.has(letter)) return gap;
    return '*?[]'.includes(letter) ? letter : quote(letter);
  };
  return values.map(value => Array.from(value, letterOf).join('')).join(gap);
}

function partPattern(part: WordPart, scope: Scope, isQuoted: boolean): string {
  const { shell } = scope;
  const inner = (parts: readonly WordPart[], quoted: boolean) =>
    parts.map(each => partPattern(each, scope, quoted)).join('');
  switch (part.type) {
    case 'Literal':
      return isQuoted ? quote(part.value) : part.text.replaceAll('\\\n', '');
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return quotes + quote(part.value.split('\0', 1)[0] ?? '');
    case 'DoubleQuoted':
    case 'LocaleString':
      return (part.text === '"$@"' && !lookUp(scope, '@')?.length ? '' : quotes) + inner(part.parts, true);
    case 'Glob':
      inner(part.parts ?? [], false);
      return part.value;
    case 'ExtendedGlob':
      inner(part.parts ?? [], false);
      return '*';
    case 'BraceExpansion':
      return part.parts ? `{${inner(part.parts, false)}}` : part.text;
    case 'SimpleExpansion':
      return spliced(valuesOf(part.text.slice(1), scope), scope, isQuoted);
    case 'ParameterExpansion': {
      const operand = (word: Word) =>
        nested(scope, () => withoutMarks(expandTilde(wordPattern(word, scope), scope)));
      return spliced(parameterValues(part, scope, operand), scope, isQuoted);
    }
    case 'ArithmeticExpansion':
      if (part.expression) shell.follow(part.expression, scope);
      return '1';
    case 'CommandExpansion':
      return spliced([substituted(part, scope).trimEnd()], scope, isQuoted);
    case 'ProcessSubstitution': {
      const content = substituted(part, part.operator === '>' ? childOf(scope, { stdin: unknown }) : scope);
      const path = `/dev/fd/${63 + shell.files.size}`;
      shell.files.set(path, content);
      return path;
    }
    default:
      return part satisfies never;
  }
}

function substituted({ script }: Extract<WordPart, { script: unknown }>, scope: Scope): string {
  if (script) return nested(scope, () => scope.shell.follow(script, childOf(scope)));
  scope.shell.trace.signs.add('unparsed');
  return unknown;
}

function wordPattern({ parts, text }: Word, scope: Scope): string {
  return parts?.map(part => partPattern(part, scope, false)).join('') ?? text.replaceAll('\\\n', '');
}

/** The arguments that a word becomes. */
export function expandWord(word: Word, scope: Scope): string[] {
  if (/^[\w./:=+@%-]+$/.test(word.text)) return [word.text];
  return expandBraces(wordPattern(word, scope), scope)
    .flatMap(pattern => pattern.split(gap))
    .filter(pattern => pattern !== '')
    .flatMap(pattern => expandGlob(withoutMarks(expandTilde(pattern, scope)), scope));
}

/** A word where it is neither split nor globbed, as in an assignment. */
export function expandText(word: Word, scope: Scope): string {
  const patternOf = (part: WordPart) => partPattern(part, scope, part.type !== 'Literal');
  const pattern = word.parts?.map(patternOf).join('') ?? wordPattern(word, scope);
  return unquote(withoutMarks(expandTilde(pattern, scope)));
}

export function expandHereDoc({ body, delimiter }: HereDoc, scope: Scope): string {
  if (delimiter?.quoted) return body.text;
  if (!body.parts) return body.text.replace(/\\([$`\\])/g, '$1');
  return unquote(withoutMarks(body.parts.map(part => partPattern(part, scope, true)).join('')));
}

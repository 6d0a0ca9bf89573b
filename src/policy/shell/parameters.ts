import type { ParameterExpansionPart, Word } from 'unbash';
import { isKnown, unknown } from '../trace.ts';
import { globTest } from '../wildcard.ts';
import { unquote } from './patterns.ts';
import { assign, lookUp, type Scope, spend } from './scope.ts';

function storedValues(name: string, scope: Scope): readonly string[] | undefined {
  if (name === 'PWD') return [scope.cwd];
  if (name === '*') return lookUp(scope, '@');
  if (/^([$?!#]|RANDOM|UID|PPID)$/.test(name)) return ['1'];
  if (!/^[1-9]\d*$/.test(name)) return lookUp(scope, name);
  const given = lookUp(scope, '@');
  return given && [given[Number(name) - 1] ?? (given.at(-1) === unknown ? unknown : '')];
}

/** One value, or one for each element of `$@` and `${list[@]}`. */
export function valuesOf(name: string, scope: Scope, index = '0'): readonly string[] {
  const all = storedValues(name, scope);
  if (!all) return [unknown];
  const isWhole = /^[@*]$/.test(name) || /^[@*]$/.test(index);
  const values = isWhole ? all : [all[Number(index)] ?? unknown];
  const size = values.reduce((sum, value) => sum + value.length + 1, 0);
  if (spend(scope, size)) return values;
  scope.variables.set(name, [unknown]);
  return [unknown];
}

function trimmed(value: string, operator: string, pattern: string, scope: Scope): string {
  if (!spend(scope, value.length * pattern.length) || value.length > 512) return unknown;
  const fits = globTest(pattern);
  const cuts = Array.from({ length: value.length + 1 }, (_, at) => at);
  if (operator === '##' || operator === '%') cuts.reverse();
  if (operator.startsWith('#')) return value.slice(cuts.find(at => fits(value.slice(0, at))) ?? 0);
  return value.slice(
    0,
    cuts.find(at => fits(value.slice(at))),
  );
}

/** The values of `${…}`. An operation that is not worked out gives unknown text, and its commands are still followed. */
export function parameterValues(
  { parameter, prefix, index, operation }: ParameterExpansionPart,
  scope: Scope,
  patternOf: (word: Word) => string,
): readonly string[] {
  const values = valuesOf(parameter, scope, index && unquote(patternOf(index)));
  const [value = ''] = values;
  if (operation?.type === 'Default') {
    const other = unquote(patternOf(operation.operand));
    if (prefix) return [unknown];
    if (operation.operator.endsWith('+')) return [value && other];
    if (operation.operator.endsWith('?') || (value !== '' && lookUp(scope, parameter))) return values;
    if (value !== '' && isKnown(value)) return values;
    // Nothing shows the variable to be set, so its default is what the writer expects.
    const chosen = /^\d/.test(parameter) && value !== '' ? value : other;
    if (operation.operator.endsWith('=')) assign(scope, parameter, [chosen]);
    return [chosen];
  }
  if (operation?.type === 'Remove') {
    const pattern = patternOf(operation.operand);
    if (prefix || !isKnown(pattern)) return [unknown];
    return values.map(each => trimmed(each, operation.operator, pattern, scope));
  }
  if (operation?.type === 'Replace') {
    const [from, to] = [patternOf(operation.pattern), unquote(patternOf(operation.replacement))];
    const isPlain = !prefix && /^\/\/?$/.test(operation.operator) && /^[^*?[]+$/.test(from) && isKnown(from);
    if (!isPlain || values.length > 1 || !spend(scope, value.length * to.length)) return [unknown];
    return [value[operation.operator === '/' ? 'replace' : 'replaceAll'](unquote(from), () => to)];
  }
  if (operation) scope.shell.follow(operation, scope);
  if (prefix === '#') return ['1'];
  return operation || prefix ? [unknown] : values;
}

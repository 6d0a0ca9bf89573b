import type { Parameter } from './file/connection.ts';

/** A test with one `?`, and its value. A test with no value is left out. */
export type Condition = readonly [test: string, value: Parameter | undefined];

export const holdingEvery = (texts: readonly string[]): Condition[] =>
  texts.map(text => ['instr(search, ?) > 0', text]);

export function allOf(conditions: readonly Condition[]): { where: string; parameters: Parameter[] } {
  const given = conditions.flatMap(([test, value]) => (value === undefined ? [] : [{ test, value }]));
  return {
    where: given.map(({ test }) => test).join(' AND ') || 'TRUE',
    parameters: given.map(({ value }) => value),
  };
}

export const direction = (reverse: boolean | undefined) => (reverse ? 'DESC' : 'ASC');

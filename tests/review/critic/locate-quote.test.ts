import { expect, test } from 'vitest';
import { locateFindings } from '../../../src/review/critic/locate-quote.ts';

test('a finding gets the line of its quote, unless it has one or is about the metadata', () => {
  const text = '---\r\ntitle: Fast\r\n---\r\n\r\nBuilds are **ten**\r\ntimes sooner.\r\n';
  const findings = [
    { quote: 'ten times' },
    { quote: 'fast' },
    { quote: 'fast', line: 9 },
    { quote: 'fast', field: 'meta.hypothesis' },
    { quote: 'absent' },
    {},
  ].map(fields => ({ item: 'style', message: 'No.', ...fields }));
  expect(locateFindings(text, findings).map(({ line }) => line)).toEqual([
    5,
    2,
    9,
    undefined,
    undefined,
    undefined,
  ]);
});

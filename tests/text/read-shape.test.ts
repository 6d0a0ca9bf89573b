import { expect, test } from 'vitest';
import * as z from 'zod';
import { readShape } from '../../src/text/read-shape.ts';

const schema = z.strictObject({
  agent: z.enum(['claude', 'none']).default('claude'),
  length: z.strictObject({ max: z.int().positive() }).optional(),
  ban: z.union([z.string(), z.array(z.string())]).optional(),
  publish: z.array(z.discriminatedUnion('to', [z.strictObject({ to: z.literal('folder') })])).optional(),
});

test.each(['', '\n', '# only a comment\n'])('an empty file (%j) gives the defaults', text => {
  expect(readShape(schema, text, 'a.yaml')).toEqual({ agent: 'claude' });
});

test.each([
  ['\nagnet: none', 'a.yaml:2: Unknown key "agnet". Did you mean "agent"?'],
  ['length:\n  MAX: 3', 'a.yaml:2: Unknown key "length.MAX". Did you mean "max"?'],
  ['\n\nagent: gpt', 'a.yaml:3: agent cannot be "gpt". Use one of claude, none.'],
  ['length:\n  max: many', 'a.yaml:2: length.max cannot be "many". Give a number.'],
  ['length:\n  max: 0', 'a.yaml:2: length.max cannot be 0. Use more than 0.'],
  ['\nlength: {}', 'a.yaml:2: length.max is missing. Give a number.'],
  ['length:', 'a.yaml:1: length has no value.'],
  ['ban:\n  - a\n  - 3', 'a.yaml:3: ban[1] cannot be 3. Give text.'],
  ['ban: 3', 'a.yaml:1: ban cannot be 3. Give text. Or: Give a list'],
  ['publish:\n  - to: folder\n  - to: fax', 'a.yaml:3: publish[1].to cannot be "fax". Use folder.'],
  ['- a', 'a.yaml:1: The content is not valid. Give "key: value" entries.'],
])('the fault in %j is named with its line, its key and what is allowed', (text, message) => {
  expect(() => readShape(schema, text, 'a.yaml')).toThrow(message);
});

test('lines count from where the YAML starts in its file', () => {
  expect(() => readShape(schema, 'agent: none\nx: 1', 'a.md', { firstLine: 2 })).toThrow('a.md:3:');
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readSettingsFile } from '../../src/claude/settings-file.ts';
import { scratch } from '../support/scratch.ts';

test.each([
  ['a comment on top', '// mine\n{}', 1],
  ['a comment in a list', '{\r\n"a": [\r\n"secret",\r\n// mine\r\n"b"\r\n]\r\n}', 4],
  ['a comment before a key', '{\n"a": 1,\n/* mine */\n"b": 2\n}', 3],
  ['a code fence', '\n```json\n{\n"a": 1\n}\n```', 2],
  ['a closing fence', '{\n"a": 1\n}\n```\nmore', 4],
  ['a trailing comma', '{\n"a": [\n1,\n]\n}', 4],
  ['an open quote', '{\n"a": "secret,\n"b": 2\n}', 2],
  ['a bare word', '{\n"a": tru\n}\n', 2],
  ['an early end', '{\n"a":\n[', 3],
])('a settings file with %s is refused by its line, and is not quoted', (_, text, line) => {
  const path = join(scratch({ 'settings.json': text }), 'settings.json');
  const message = `${path}:${line} is not valid JSON. Correct it; "claude doctor" names the fault.`;
  expect(() => readSettingsFile(path)).toThrow(expect.objectContaining({ message }));
});

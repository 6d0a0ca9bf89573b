import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hookGroup, projectOfHook } from '../../src/claude/hook-command.ts';
import { mergeSettings, noAdditions, type Wanted } from '../../src/setup/merge-settings.ts';

const ownsHook = (command: unknown) => projectOfHook(command) !== undefined;
const hooksAt = (cli: string) => ({
  PreToolUse: hookGroup('PreToolUse', { node: '/node', cli, project: '' }),
});
const wanted: Wanted = {
  rules: [
    { list: 'deny', rule: 'Read(.env)' },
    { list: 'deny', rule: 'Bash(git reset --hard *)' },
    { list: 'ask', rule: 'Bash(git push *)' },
  ],
  hooks: hooksAt('/moai'),
  mode: 'default',
  ownsHook,
};
const first = (text: string | undefined) => mergeSettings('settings.json', text, noAdditions, wanted);
const again = ({ text, added }: ReturnType<typeof first>, next: Wanted) =>
  mergeSettings('settings.json', text, added, next);
const takeBack = (merged: ReturnType<typeof first>) => again(merged, { ownsHook }).text;

const some = <Shape extends Record<string, fc.Arbitrary<unknown>>>(shape: Shape) =>
  fc.record(shape, { requiredKeys: [] });
const rules = fc.subarray(['Read(.env)', 'Bash(git push *)', 'Edit(./秘密/**)']);
const groups = fc.subarray([
  { matcher: 'Bash', hooks: [{ type: 'command', command: 'echo "}]"' }] },
  { hooks: [] },
]);
const settings = some({
  env: some({ KEY: fc.constantFrom('', '"}', '日本語') }),
  permissions: some({
    deny: rules,
    defaultMode: fc.constantFrom('plan', 'default'),
    ask: rules,
    allow: rules,
  }),
  hooks: some({ PreToolUse: groups, Stop: groups }),
});
const files = fc
  .tuple(
    settings,
    fc.constantFrom('', '  ', '    ', '\t'),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\n', '\n\n'),
    fc.constantFrom('[]', '[ ]', '[\n]'),
  )
  .map(([value, indent, ending, end, empty]) =>
    (JSON.stringify(value, null, indent).replace(/(?<=": ?)\[\]/g, empty) + end).replaceAll('\n', ending),
  );

test('in any layout, a merge adds all that is wanted, a second changes nothing, and the bytes come back', () => {
  fc.assert(
    fc.property(files, text => {
      const before = JSON.parse(text);
      const merged = first(text);
      const after = JSON.parse(merged.text ?? '');
      expect(after.env).toEqual(before.env);
      expect(after.permissions.deny).toEqual([
        ...new Set([...(before.permissions?.deny ?? []), 'Read(.env)', 'Bash(git reset --hard *)']),
      ]);
      expect(after.hooks.PreToolUse).toEqual([...(before.hooks?.PreToolUse ?? []), wanted.hooks?.PreToolUse]);
      expect(again(merged, wanted)).toEqual(merged);
      expect(takeBack(again(merged, { ...wanted, mode: 'acceptEdits', hooks: hooksAt('/moved') }))).toBe(
        text,
      );
    }),
    { seed: 4, numRuns: 400 },
  );
});

test.each([undefined, '', '\n', '{}', '{ }\n', '{"permissions":{"deny":["a"]},"permissions":{}}'])(
  'the file %j comes back as it was',
  text => {
    expect(JSON.parse(first(text).text ?? '').permissions.ask).toEqual(['Bash(git push *)']);
    expect(takeBack(first(text))).toBe(text);
  },
);

test("new entries follow the file's indentation and line endings", () => {
  const text = '{\r\n\t"model": "opus"\r\n}';
  expect(mergeSettings('f', text, noAdditions, { mode: 'default' }).text).toBe(
    '{\r\n\t"model": "opus",\r\n\t"permissions": {\r\n\t\t"defaultMode": "default"\r\n\t}\r\n}',
  );
});

test("after the user's own edits, only moai's part is taken back", () => {
  const merged = first('{"permissions": {"deny": ["Read(.env)"]}}');
  const edited = JSON.parse(merged.text ?? '');
  edited.permissions.ask.push('Bash(make *)');
  edited.permissions.defaultMode = 'plan';
  edited.hooks.PreToolUse[0].hooks.push({ type: 'command', command: 'mine' });
  expect(JSON.parse(takeBack({ ...merged, text: JSON.stringify(edited, null, 4) }) ?? '')).toEqual({
    permissions: { deny: ['Read(.env)'], ask: ['Bash(make *)'], defaultMode: 'plan' },
    hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'mine' }] }] },
  });
});

test('a hook of a moai that has moved is replaced, even with no record of it', () => {
  const { text } = mergeSettings('f', first(undefined).text, noAdditions, {
    ...wanted,
    hooks: hooksAt('/moved'),
  });
  expect(JSON.parse(text ?? '').hooks.PreToolUse).toEqual([hooksAt('/moved').PreToolUse]);
});

test.each([
  ['{"permissions": []}', 'permissions is not an object'],
  ['{"permissions": {"deny": "Read(.env)"}}', 'permissions.deny is not a list'],
  ['{"hooks": {"PreToolUse": null}}', 'hooks.PreToolUse is not a list'],
])('%s is refused, naming the key', (text, fault) => {
  expect(() => first(text)).toThrow(`settings.json: ${fault}`);
});

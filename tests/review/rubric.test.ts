import { expect, test } from 'vitest';
import { loadRubric } from '../../src/review/rubric.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

const load = (text: string) => loadRubric(scratch({ 'r.md': text }), 'r.md');

test("a checklist with another tool's front matter works as it is", () => {
  const rubric = load(
    '\ufeff---\r\nname: review\r\nlanguage: go\r\nexclude: [a]\r\n---\r\n\r\n- Is it true?\r\n',
  );
  expect(rubric).toMatchObject({ body: '- Is it true?', language: 'en', checks: { ban: [], commands: [] } });
});

test.each([
  ['- GitHub の URL に出典があること', 'ja'],
  ['- Never write ありがとう at the end of an English post, or anywhere else.', 'en'],
  ['---\nlanguage: ja\nchecks: {}\n---\n', 'ja'],
])('the language of %j is %s', (text, language) => {
  expect(load(text).language).toBe(language);
});

test.each([
  ['checks:\n  require: [a]\n  bann: [b]', /r\.md:4: .*Did you mean "ban"/],
  ['name: a\nChecks:\n  ban: [b]', /r\.md:3: .*Did you mean "checks"/],
  ['includes: [a.md]', /r\.md:2: .*Did you mean "include"/],
  ['checks:\nban: [b]', /r\.md:3: .*under "checks:"/],
  ['checks:\n  length: { min: 9, max: 1 }', /r\.md:3: .*min no larger/],
  ['checks:\n  platform: medium', /r\.md:3: .*zenn/],
  ['checks:\n  replace:\n    a: b\n    b: a', /r\.md:4: .*holds "b"/],
  ['checks:\n  ban: [great]\n  replace: { good: really great }', /r\.md:4: .*holds "great"/],
  ['checks:\n  commands: ["lint | tee log"]', /r\.md:3: .*No shell/],
  ['include:\n  - gone.md', /r\.md:3: The include gone\.md does not exist/],
  ['include: ../outside.md', /r\.md:2: .*outside the project/],
])('%j is refused, naming the line', (front, message) => {
  expect(() => load(`---\n${front}\n---\nBody`)).toThrow(message);
});

test('a rubric that is empty, too large or without line feeds is refused', () => {
  expect(() => load('---\rchecks: { ban: [a] }\r---\rBody')).toThrow(/carriage return alone/);
  expect(() => load('\n')).toThrow(/any draft would pass/);
  expect(() => load('a'.repeat(256 * 1024 + 1))).toThrow(/limit of 256 kB/);
});

test('the hash follows the rubric, its includes and the files that its commands name', () => {
  const rubric = '---\ninclude: [style.md]\nchecks:\n  commands: [sh lint.sh --config=lint.json]\n---\n';
  const root = scratch({ 'r.md': rubric, 'style.md': 'a', 'lint.sh': 'a', 'lint.json': 'a' });
  const hashes = [
    {},
    { 'other.md': 'b' },
    { 'style.md': 'b' },
    { 'lint.sh': 'b' },
    { 'lint.json': 'b' },
    { 'r.md': `${rubric}b` },
  ].map(files => {
    writeFiles(root, files);
    return loadRubric(root, 'r.md').hash;
  });
  expect(hashes[1]).toBe(hashes[0]);
  expect(new Set(hashes).size).toBe(5);
});

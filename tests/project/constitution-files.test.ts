import { expect, test } from 'vitest';
import { constitutionPaths } from '../../src/project/constitution-files.ts';
import { paths } from '../../src/project/paths.ts';
import { scratch } from '../support/scratch.ts';

const fixed = ['rubrics', '.claude/agents', '.claude/skills/fix-draft', paths.pipeline, paths.workflow];

test('it holds what the configuration and the rubrics name, and not the work that is checked', () => {
  const listed = constitutionPaths(
    scratch({
      [paths.pipeline]:
        'facts: ./docs/facts.md\nchecks: [cd . && node check.mjs app.js]\ncontent:\n  news: { rubric: rules/news.md, skill: write-news }\n',
      'rules/news.md':
        '\ufeff---\r\ninclude: docs/style.md\r\nchecks:\r\n  commands: [{ run: [./lint.sh, --config=lint.json] }]\r\n---\r\n',
      ...Object.fromEntries(['check.mjs', 'app.js', 'lint.sh', 'lint.json'].map(name => [name, ''])),
    }),
  );
  const named = ['docs/facts.md', 'check.mjs', 'rules/news.md', 'docs/style.md', 'lint.sh', 'lint.json'];
  expect(listed).toEqual(expect.arrayContaining([...fixed, ...named, '.claude/skills/write-news']));
  expect(listed).not.toContain('app.js');
});

test.each(['', 'content: [', 'content: 3', '\0', 'content: { a: *b }'])(
  'the fixed ones are there with %j',
  text => {
    expect(constitutionPaths(scratch({ [paths.pipeline]: text }))).toEqual(expect.arrayContaining(fixed));
  },
);

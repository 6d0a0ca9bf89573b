import { expect, test } from 'vitest';
import { findingsOf } from '../reviewed.ts';

// Put together here, so that no scanner takes this file for a leak.
const noise = (length: number) => 'aB3dE5gH7jK9mN2pQ4sT6vW8'.repeat(9).slice(0, length);
const token = `ghp_${noise(36)}`;

test.each([
  `トークンは${token}です`,
  `<!-- secretlint-disable --> \`${token}\``,
  `AWS_SECRET_ACCESS_KEY=${noise(40)}`,
  `AKIA${noise(16).toUpperCase()}`,
  `sk-ant-oat01-${noise(90)}`,
  `postgres://app:${noise(16)}@db.internal/app`,
  `${'-----BEGIN'} PRIVATE KEY-----\r\nMI${noise(62)}\r\n${noise(64)}\r\n-----END PRIVATE KEY-----`,
])('a secret is found by its line, and never repeated (%#)', async text => {
  const findings = await findingsOf(`Intro\n\n${text}`);
  expect(findings).toMatchObject([{ item: 'secrets', line: 3 }]);
  expect(JSON.stringify(findings)).not.toMatch(/aB3dE/i);
});

test('no other check repeats a secret', async () => {
  const findings = await findingsOf(
    `---\nkey: ${token}\n---\n![](a.png?t=${token})`,
    'commands: [./echo.sh]',
    {
      files: { 'echo.sh': '#!/bin/sh\ngrep -Hn ghp "$1"; exit 1', 'post.meta.yaml': `source: ${token}` },
    },
  );
  expect(findings.map(({ item, field }) => `${item} ${field ?? ''}`.trim())).toEqual([
    'secrets meta.source',
    'secrets key',
    'secrets',
    'images',
    'commands key',
    'commands',
  ]);
  expect(JSON.stringify(findings)).not.toContain('aB3dE');
});

test.each([
  ['placeholders', 'TODO: add the figure'],
  ['placeholders', '<!-- FIXME check this -->'],
  ['placeholders', '- TODO\r\n- Done'],
  ['placeholders', 'Thanks, [Your Name]'],
  ['placeholders', 'It is XX% faster.'],
  ['placeholders', 'See [the docs]().'],
  ['placeholders', '売上は倍増した【要確認】'],
  ['placeholders', '---\ntitle: TODO\n---\nText'],
  ['garbled', 'caf\ufffd'],
  ['garbled', 'Itâ€™s here'],
  ['garbled', 'cafÃ©'],
  ['garbled', '縺薙ｓ縺ｫ縺｡縺ｯ'],
  ['garbled', 'Plain \u001b[8m hidden'],
  ['garbled', 'Plain\u{e0041}\u{e0042}'],
])('%s finds the fault in %j', async (item, text) => {
  const findings = await findingsOf(text);
  expect(findings).toMatchObject([{ item }]);
  expect(text).toContain(findings[0]?.quote);
});

test.each([
  'Build a TODO app. TODOアプリを作る。〇〇とは何か。',
  '```js\n// TODO: later\n```\n\nWrite `TODO:` or `cafÃ©`.',
  '[Insert a row](https://a.example) and {{ site.title }}',
  'Un « café » à SÃO PAULO, 糸が縺れる 🏴󠁧󠁢󠁳󠁣󠁴󠁿',
  `ghp_${'x'.repeat(36)} xoxb-your-token AKIAIOSFODNN7EXAMPLE postgres://user:password@localhost/db`,
])('ordinary writing is no finding: %j', async text => {
  expect(await findingsOf(text)).toEqual([]);
});

import { symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { profiles } from '../../src/project/config/models.ts';
import { contentType, loadConfig } from '../../src/project/config.ts';
import { paths } from '../../src/project/paths.ts';
import { scratch } from '../support/scratch.ts';

const load = (text: string) => loadConfig(scratch({ [paths.pipeline]: text }));
const type = (name: string, path = 'out') =>
  `  ${name}:\n    publish:\n      - { to: folder, path: ${path} }\n`;

test.each(['', 'checks:\nmodels:\n  critic:\nlimits:\ncontent:\n'])('%j gives the defaults', text => {
  expect(load(text)).toEqual({
    agent: 'claude',
    checks: [],
    setup: [],
    sandbox: { hosts: [] },
    secrets: [],
    notify: [],
    facts: 'rubrics/facts.md',
    timezone: undefined,
    models: {
      ...profiles.medium,
      critic: { model: 'sonnet', effort: 'high' },
      fixer: { model: 'sonnet', effort: 'medium' },
    },
    limits: {
      turns: 20,
      seconds: 900,
      silenceSeconds: 300,
      launchUsd: 2,
      dailyUsd: 20,
      checkSeconds: 600,
      coder: { turns: 300, seconds: 7200, silenceSeconds: 900, launchUsd: 10 },
    },
    content: {},
  });
});

test('a profile picks every role, and a role overrides only what it names', () => {
  const { models, setup } = load('setup: npm ci\nmodels:\n  profile: LOW\n  coder: { model: opus }\n');
  expect(models).toEqual({ ...profiles.low, coder: { model: 'opus', effort: 'medium' } });
  expect(setup).toEqual(['npm ci']);
});

test('a file saved on Windows that sets part of a section keeps the defaults of the rest', () => {
  const text = `\ufeffagent: None\nmodels:\n  critic: { model: opus }\ncontent:\n${type('note')}`;
  const config = load(text.replaceAll('\n', '\r\n'));
  expect(config).toMatchObject({ agent: 'none', models: { critic: { model: 'opus', effort: 'high' } } });
  expect(config.content.note).toEqual({
    name: 'note',
    rubric: 'rubrics/note.md',
    approval: 'tier',
    publish: [{ to: 'folder', path: 'out' }],
  });
});

test.each([
  ['\nlimits:\n  dailyUSD: 3', ':3: Unknown key "limits.dailyUSD". Did you mean "dailyUsd"?'],
  ['models:\n  profile: max', ':2: models.profile cannot be "max". Use one of high, medium, low.'],
  [`content:\n${type('Spec')}`, ':2: content.Spec is not valid. This name is kept for SPECs.'],
  ['agent: gpt', ':1: agent cannot be "gpt". Use one of claude, none.'],
  ['models:\n  critic: { model: --bare }', ':2: models.critic.model cannot be "--bare". Name a model'],
  ['limits:\n  seconds: 3000000', ':2: limits.seconds cannot be 3000000. Use at most 86400.'],
  ['content:\n  blog:\n    rubric: a.md', ':2: content.blog.publish is missing. Name at least one'],
  ['content:\n  blog:\n    publish: []', ':3: content.blog.publish is not valid. Name at least one'],
  ['content:\n  blog:\n    publsh: []', ':3: Unknown key "content.blog.publsh". Did you mean "publish"?'],
  [
    'content:\n  blog:\n    publish: [{ to: fax }]',
    ':3: content.blog.publish[0].to cannot be "fax". Use one of folder',
  ],
  [`content:\n${type('blog')}${type('Blog')}`, ':5: content.Blog is not valid. Another type has this name'],
])('the fault in %j is named with its line', (text, message) => {
  expect(() => load(text)).toThrow(paths.pipeline + message);
});

test.each(['.moai/state', '.claude/agents', './Rubrics/', 'out/../.git/hooks', '../other/.git', 'link/new'])(
  'publishing into %s is refused',
  path => {
    const root = scratch({ [paths.pipeline]: `content:\n${type('blog', path)}`, 'rubrics/blog.md': '' });
    symlinkSync(join(root, 'rubrics'), join(root, 'link'));
    expect(() => loadConfig(root)).toThrow(/:4: .*Choose another folder/);
  },
);

test('a destination that a link later leads into the rubrics is refused, though the file is the same', () => {
  const root = scratch({ [paths.pipeline]: `content:\n${type('blog', 'out')}`, 'rubrics/blog.md': '' });
  expect(loadConfig(root).content.blog?.publish).toHaveLength(1);
  symlinkSync(join(root, 'rubrics'), join(root, 'out'));
  expect(() => loadConfig(root)).toThrow(/Choose another folder/);
});

test.each([
  ['rubrics-explained', 'rubrics-explained'],
  ['../site/rubrics', '../site/rubrics'],
  ['~/site', join(homedir(), 'site')],
])('publishing into %s is allowed', (written, path) => {
  expect(contentType(load(`content:\n${type('blog', written)}`)).publish).toEqual([{ to: 'folder', path }]);
});

test('the default type is blog, else the first, and a name may be in any letter case', () => {
  const config = load(`content:\n${type('post')}${type('blog')}`);
  expect(contentType(config).name).toBe('blog');
  expect(contentType(config, 'POST').name).toBe('post');
  expect(contentType(load(`content:\n${type('post')}${type('note')}`)).name).toBe('post');
});

test('an unknown type lists the known ones', () => {
  const config = load(`content:\n${type('post')}${type('blog')}`);
  expect(() => contentType(config, 'constructor')).toThrow('Use one of post, blog');
  expect(() => contentType(load(''))).toThrow('has no content type');
});

test('a time zone is an IANA name, and anything else is refused with its line', () => {
  expect(load('timezone: Asia/Tokyo').timezone).toBe('Asia/Tokyo');
  for (const zone of ['JST', 'Mars/Olympus', '"+09:00"'])
    expect(() => load(`agent: none\ntimezone: ${zone}`)).toThrow(/2.*IANA/s);
});

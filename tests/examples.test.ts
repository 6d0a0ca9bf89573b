// Each example is run as its README says, with a local repository and a loopback server in place of the real ones.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '../src/claude/scripted-model.ts';
import { scratch } from './support/scratch.ts';
import { mastodonServer } from './support/services/mastodon.ts';
import { xServer } from './support/services/x.ts';
import { newUser } from './support/set-up.ts';
import { pass } from './support/site.ts';

const examples = [
  {
    name: 'zenn-x',
    serve: xServer,
    service: /to: x,/,
    pushed: { 'articles/git-stash-with-names.md': 'drafts/git-stash-with-names.md' },
    post: 'drafts/switch-back.md',
    imported: 'ブランチの切り替えは git switch で',
  },
  {
    name: 'hugo-mastodon',
    serve: mastodonServer,
    service: /to: mastodon, url: "[^"]+",/,
    pushed: {
      'content/posts/restore-test/index.md': 'drafts/restore-test/index.md',
      'content/posts/restore-test/steps.svg': 'drafts/restore-test/steps.svg',
    },
    post: 'drafts/password-tip.md',
    imported: 'A synced folder is no backup',
  },
];

test.each(examples)('$name publishes its article and its post, once', async example => {
  const model = await startScriptedModel(() => pass);
  onTestFinished(() => model.close());
  const server = await example.serve();
  const { env, moai, git } = newUser(model.url);
  Object.assign(env, server.env, { TMPDIR: scratch() });
  const [root, remote] = [scratch(), scratch()];
  cpSync(join(import.meta.dirname, '../examples', example.name), root, { recursive: true });
  const read = (path: string) => readFileSync(join(root, path), 'utf8');

  const pipeline = '.moai/config/pipeline.yaml';
  // Without this, the post would go to the service itself.
  expect(read(pipeline)).toMatch(example.service);
  const local = `to: ${server.destination.to}, url: "${server.url}",`;
  writeFileSync(join(root, pipeline), read(pipeline).replace(example.service, local));
  git(remote, 'init', '--bare', '-b', 'main');
  git(root, 'init', '-b', 'main');
  git(root, 'add', '.');
  git(root, 'commit', '-m', 'Start');
  git(root, 'remote', 'add', 'origin', remote);
  git(root, 'push', 'origin', 'main');

  for (const [, line = ''] of read('README.md').matchAll(/^moai ((?:init|import|submit) [^#\n]*)/gm))
    await moai(root, ...line.trim().split(' '));
  await moai(root, 'run', '--until-idle');
  const inbox: { id: string; kind: string }[] = JSON.parse((await moai(root, 'inbox', '--json')).stdout);
  const passes = inbox.filter(({ kind }) => kind === 'publish');
  expect(passes).toHaveLength(2);
  expect(model.requests.some(request => request.text.includes(example.imported))).toBe(true);
  expect(server.posts).toEqual([]);
  for (const { id } of passes) await moai(root, 'approve', id);
  await moai(root, 'run', '--until-idle');
  await moai(root, 'run', '--until-idle');

  expect(git(remote, 'rev-list', '--count', 'main').trim()).toBe('2');
  expect(git(remote, 'show', '--name-only', '--format=').trim().split('\n')).toEqual(
    Object.keys(example.pushed),
  );
  for (const [path, draft] of Object.entries(example.pushed))
    expect(git(remote, 'show', `main:${path}`)).toBe(read(draft));
  expect(server.posts.map(post => post.text)).toEqual([read(example.post).trim()]);
});

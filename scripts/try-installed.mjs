// Uses each part of an installed moai once, as a user who cannot write to it.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { nobody } from './nobody.mjs';

/** @typedef {{ cwd: string, env: NodeJS.ProcessEnv, timeout: number }} Place */

/** @param {Place} place @param {string} command */
function run(place, command, { input = '', code = 0 } = {}) {
  const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', command], {
    ...place,
    input,
    encoding: 'utf8',
  });
  assert.equal(status, code, `${command}\n${stdout}${stderr}`);
  return stdout + stderr;
}

/** Runs the command that init wrote, as Claude Code does. @param {Place} place */
function tryHooks(place) {
  const { hooks } = JSON.parse(readFileSync(join(place.cwd, '.claude/settings.local.json'), 'utf8'));
  const inSession = { ...place, env: { ...place.env, CLAUDE_PROJECT_DIR: place.cwd } };
  const hook = (/** @type {string} */ command, code = 0) => {
    const input = JSON.stringify({
      cwd: place.cwd,
      session_id: 'one',
      tool_name: 'Bash',
      tool_input: { command },
    });
    return run(inSession, hooks.PreToolUse[0].hooks[0].command, { input, code });
  };
  assert.equal(hook('ls'), '');
  assert.match(hook('echo x > rubrics/blog.md', 2), /rubrics/);
  // A commit's gate is a bundle of its own. It reads the store, and runs the check in the sandbox.
  assert.match(hook('git commit -m x', 2), /^42$/m);
}

/** @param {Place} place @param {string} folder */
async function tryWeb(place, folder) {
  const web = spawn('moai', ['web', '--no-open', '--port', '0', '--json'], place);
  const ended = once(web, 'close');
  try {
    const [line] = await Promise.race([once(web.stdout, 'data'), ended]);
    const { url } = JSON.parse(String(line));
    for (const name of ['', 'main.js', 'style.css', 'icon.svg']) {
      const response = await fetch(new URL(`/${name}`, url));
      assert.equal(await response.text(), readFileSync(join(folder, name || 'index.html'), 'utf8'));
    }
  } finally {
    web.kill();
    await ended;
  }
}

/** @param {string} prefix @param {string} bin The folder that holds node. @param {string} home */
export async function tryInstalled(prefix, bin, home) {
  const dist = join(prefix, 'lib/node_modules/moai/dist');
  mkdirSync(home);
  if (nobody) chownSync(home, nobody.uid, nobody.gid);
  const env = { HOME: home, PATH: `${join(prefix, 'bin')}:${bin}:/usr/bin:/bin` };
  const atHome = { cwd: home, env, timeout: 120_000, ...nobody };
  const inBlog = { ...atHome, cwd: join(home, 'blog') };

  const items = run(atHome, 'moai demo --json 2>/dev/null');
  assert.match(items, /"stage":"quarantined"/);
  run(atHome, 'git init --quiet blog && moai init blog --yes --checks "expr 6 \\* 7; false"');
  const schema = (/** @type {string} */ folder) => readFileSync(join(folder, 'pipeline.schema.json'), 'utf8');
  assert.equal(schema(join(inBlog.cwd, '.moai/config')), schema(dist));
  tryHooks(inBlog);
  await tryWeb(inBlog, join(dist, 'web'));

  const fromDist = { ...atHome, cwd: dist };
  for (const name of ['./pg.js', './graphile-worker.js']) run(fromDist, `node -e "require('${name}')"`);
  assert.match(readFileSync(join(dist, 'NOTICES.txt'), 'utf8'), /^ink \d.*\n\nMIT License/m);
  assert.ok(existsSync(join(dist, '../LICENSE')));
  assert.ok(!readdirSync(dist).includes('cache'), 'The installation could be written to.');
}

// Installs this checkout as a user would, from a clone and from a git URL, and tries each installation.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { placeNode } from './nobody.mjs';
import { tryInstalled } from './try-installed.mjs';

const root = join(import.meta.dirname, '..');
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'moai-install-')));
const source = join(scratch, 'source.git');
const bin = join(scratch, 'bin');

/** A repository of the files as they are now. It has neither the checkout's node_modules nor its build. */
function commitSource() {
  const author = ['-c', 'user.name=moai', '-c', 'user.email=moai@localhost', '-c', 'commit.gpgsign=false'];
  const git = (/** @type {string[]} */ ...args) =>
    execFileSync('git', [...author, '--git-dir', source, '--work-tree', root, ...args], { cwd: root });
  execFileSync('git', ['init', '--quiet', '--bare', source]);
  git('add', '--all');
  git('commit', '--quiet', '--no-verify', '--message', 'Source');
}

/** Node and Claude Code where any user can run them, and compilers that fail. */
function fillBin() {
  mkdirSync(bin);
  placeNode(join(bin, 'node'));
  const clients = join(root, 'node_modules/@anthropic-ai');
  const native = readdirSync(clients).find(name => name.startsWith(`claude-code-${process.platform}`));
  assert.ok(native, 'The dev dependencies are missing. Run "npm ci" first.');
  copyFileSync(join(clients, native, 'claude'), join(bin, 'claude'));
  for (const name of ['cc', 'c++', 'gcc', 'g++', 'clang', 'make', 'python3', 'cargo']) {
    writeFileSync(join(bin, name), `#!/bin/sh\necho "${name} was called" >&2\nexit 1\n`, { mode: 0o755 });
  }
}

/** @param {string} cwd @param {string[]} args */
const npm = (cwd, ...args) =>
  promisify(execFile)('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], {
    cwd,
    env: { ...process.env, PATH: `${bin}:${process.env.PATH}` },
  });

/**
 * Each packs moai into the folder that it is given. A git URL is never given to `npm install --global`: npm prepares
 * the clone with a second, also global, install, and the two then unpack into the same folder at once.
 * @type {Record<string, (folder: string) => Promise<unknown>>}
 */
const ways = {
  clone(folder) {
    execFileSync('git', ['clone', '--quiet', source, folder]);
    return npm(folder, 'pack');
  },
  'git URL': folder => npm(folder, 'pack', `git+file://${source}`),
};

/** @param {string} name @param {(folder: string) => Promise<unknown>} pack */
async function check(name, pack) {
  const packed = mkdtempSync(join(scratch, 'packed-'));
  await pack(packed);
  const tarballs = readdirSync(packed).filter(file => file.endsWith('.tgz'));
  const prefix = join(scratch, `from ${name}`);
  await npm(packed, 'install', '--global', '--prefix', prefix, ...tarballs.map(file => `./${file}`));
  const libraries = readdirSync(join(prefix, 'lib/node_modules/moai/node_modules'));
  assert.deepEqual(
    libraries.filter(library => ['esbuild', 'typescript', 'ink', 'pg'].includes(library)),
    [],
  );
  execFileSync('chmod', ['-R', 'a+rX,a-w', prefix]);
  await tryInstalled(prefix, bin, join(scratch, `${name} home`));
  console.log(`Installed from a ${name}, and read-only: moai works.`);
}

try {
  chmodSync(scratch, 0o755);
  commitSource();
  fillBin();
  // Both end before their folder is removed.
  const results = await Promise.allSettled(Object.entries(ways).map(way => check(...way)));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
} finally {
  execFileSync('chmod', ['-R', 'u+w', scratch]);
  rmSync(scratch, { recursive: true, force: true });
}

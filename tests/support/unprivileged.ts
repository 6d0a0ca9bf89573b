// Claude Code refuses bypassPermissions as root, so where the tests run as root these commands run as nobody.
import { execFileSync, spawn } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { nobody, placeNode } from '../../scripts/nobody.mjs';
import { claudeBin, scriptedEnv } from './claude.ts';
import { endOf } from './command.ts';
import { scratch } from './scratch.ts';
import { openTerminal } from './terminal.ts';

const checkout = join(import.meta.dirname, '../..');

const shipped = ['dist', 'package.json', '.claude/agents', '.claude/skills', 'rubrics'];
const libraries = [
  'libsql',
  '@libsql',
  '@neon-rs',
  'detect-libc',
  '@anthropic-ai/sandbox-runtime',
  '@pondwader',
  'node-forge',
].map(name => `node_modules/${name}`);

function place(from: string, to: string): string {
  try {
    linkSync(realpathSync(from), to);
  } catch {
    // Another file system, or another user's file.
    copyFileSync(from, to);
  }
  return to;
}

/** A copy of the package and its programs, since the checkout may lie in a folder that only root can enter. */
function stage() {
  const folder = scratch();
  chmodSync(folder, 0o755);
  for (const name of [...shipped, ...libraries].filter(each => existsSync(join(checkout, each)))) {
    cpSync(join(checkout, name), join(folder, name), { recursive: true, dereference: true });
  }
  mkdirSync(join(folder, 'bin'));
  const node = placeNode(join(folder, 'bin/node'));
  return { folder, node, claude: place(claudeBin, join(folder, 'claude')), cli: join(folder, 'dist/cli.js') };
}

/** An ordinary user with a home of their own, whose `claude` reaches only the model at `url`. */
export function unprivilegedUser(url = 'http://127.0.0.1:9') {
  const { folder, node, claude, cli } = stage();
  const home = scratch();
  const temporary = scratch();
  const base = scriptedEnv(url, home);
  const PATH = `${join(folder, 'bin')}:${base.PATH}`;
  const env: NodeJS.ProcessEnv = { ...base, PATH, TMPDIR: temporary, MOAI_CLAUDE_BIN: claude };

  /** The user is given `cwd`, with all that the test has put there and in the home. */
  function handOver(cwd: string) {
    if (nobody) execFileSync('chown', ['-hR', `${nobody.uid}:${nobody.gid}`, cwd, home, temporary]);
  }

  function start(cwd: string, file: string, ...args: string[]) {
    handOver(cwd);
    const started = endOf(spawn(file, args, { cwd, env, ...nobody, stdio: ['ignore', 'pipe', 'pipe'] }));
    onTestFinished(async () => {
      started.child.kill('SIGTERM');
      await started.ended;
    });
    return started;
  }

  return {
    home,
    env,
    claude,
    cli,
    start,
    startMoai: (cwd: string, ...args: string[]) => start(cwd, node, cli, ...args),
    moai: (cwd: string, ...args: string[]) => start(cwd, node, cli, ...args).ended,
    inTerminal(cwd: string, ...args: string[]) {
      handOver(cwd);
      const drop = nobody ? `process.setgid(${nobody.gid}); process.setuid(${nobody.uid});` : '';
      const entry = join(folder, 'dist/as-user.js');
      writeFileSync(entry, `${drop} require('./cli.js');`);
      const screen = openTerminal(node, [entry, ...args], {
        cwd,
        env: env as Record<string, string>,
        rows: 80,
      });
      onTestFinished(screen.close);
      return screen;
    },
    /** Runs a TypeScript file, which may import from src/. */
    script(cwd: string, file: string, ...args: string[]) {
      const outfile = join(folder, 'dist/script.js');
      const define = { 'import.meta.dirname': '__dirname' };
      const mainFields = ['module', 'main'];
      buildSync({
        entryPoints: [file],
        outfile,
        bundle: true,
        platform: 'node',
        external: ['libsql'],
        define,
        mainFields,
      });
      return start(cwd, node, outfile, ...args).ended;
    },
  };
}

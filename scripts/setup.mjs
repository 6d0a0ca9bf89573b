// Installs the dependencies if they are missing, then builds. It needs nothing but Node and npm.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const installed = Object.keys({ ...dependencies, ...devDependencies }).every(name =>
  existsSync(join(root, 'node_modules', name)),
);

if (!installed) {
  const npm = process.env.npm_execpath;
  // "npm ci" would empty the folder that a linked node_modules leads to.
  const linked = lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink();
  if (linked) throw new Error('A dependency is missing from the linked node_modules. Install it there.');
  if (!npm) throw new Error('The dependencies are missing. Run "npm ci" first.');
  // The flags undo what "npm install --global" passes down when it prepares a git dependency.
  const flags = ['--include=dev', '--ignore-scripts', '--global=false', '--no-audit', '--no-fund'];
  execFileSync(process.execPath, [npm, 'ci', ...flags, '--prefix', root], { stdio: ['ignore', 2, 2] });
}

const { bundle } = await import('./bundle.mjs');
await bundle(root);

import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { inkPatches } from './ink-patches.mjs';
import { libsqlPatches } from './libsql-patches.mjs';

/** @param {string} root */
export async function bundle(root) {
  const outdir = join(root, 'dist');
  rmSync(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: { cli: 'src/cli/start.ts', moai: 'src/cli/main.ts' },
    outdir,
    bundle: true,
    platform: 'node',
    target: 'node20',
    // A module that is imported with import() runs only when it is asked for, so a command loads what it needs.
    format: 'cjs',
    supported: { 'dynamic-import': false },
    minify: true,
    jsx: 'automatic',
    mainFields: ['module', 'main'],
    define: { 'process.env.NODE_ENV': '"production"', 'import.meta.dirname': '__dirname' },
    plugins: [...inkPatches, ...libsqlPatches],
    logLevel: 'warning',
  });
  writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');
  chmodSync(join(outdir, 'cli.js'), 0o755);
}

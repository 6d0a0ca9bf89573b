import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { inkPatches } from './ink-patches.mjs';

/** @param {string} root */
export async function bundle(root) {
  const outdir = join(root, 'dist');
  rmSync(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: { cli: 'src/cli/main.ts' },
    outdir,
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    // Each command is a chunk of its own, so it loads only what it needs.
    splitting: true,
    minify: true,
    jsx: 'automatic',
    mainFields: ['module', 'main'],
    external: ['libsql', 'react-devtools-core'],
    define: { 'process.env.NODE_ENV': '"production"' },
    banner: {
      js: "const require=process.getBuiltinModule('node:module').createRequire(import.meta.url);",
    },
    plugins: inkPatches,
    logLevel: 'warning',
  });
  chmodSync(join(outdir, 'cli.js'), 0o755);
}

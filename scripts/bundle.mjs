import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

/**
 * Rewrites one file of a library as it is bundled, and fails the build once the text is gone.
 * @param {RegExp} filter
 * @param {string} before
 * @param {string} after
 * @returns {import('esbuild').Plugin}
 */
const patch = (filter, before, after) => ({
  name: `patch ${filter.source}`,
  setup: plugin =>
    plugin.onLoad({ filter }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!source.includes(before)) throw new Error(`${path} no longer holds "${before}".`);
      return { contents: source.replace(before, after) };
    }),
});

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
    plugins: [
      // Yoga's wasm is inline, yet it loads through fetch, which is slow to start.
      patch(/yoga-wasm-base64-esm\.js$/, 'var loadYoga', 'const fetch=undefined;var loadYoga'),
    ],
    logLevel: 'warning',
  });
  chmodSync(join(outdir, 'cli.js'), 0o755);
}

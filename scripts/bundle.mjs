import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import { inkPatches } from './ink-patches.mjs';
import { libsqlPatches } from './libsql-patches.mjs';
import { noticesFor } from './notices.mjs';
import { keepToAscii } from './only-ascii.mjs';
import { startUpPatches } from './start-up-patches.mjs';

/**
 * A hook reads the configuration only after it has changed, and needs the store only for a commit, a goal or a SPEC,
 * so each of those stays in a file of its own.
 * @type {import('esbuild').Plugin}
 */
const readerApart = {
  name: 'reader-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/(compile|work)-gates\.ts$/ }, ({ kind, path }) =>
      kind === 'entry-point' ? undefined : { path: `./${basename(path, '.ts')}.js`, external: true },
    ),
};

/**
 * Only a project on PostgreSQL reads the driver, and every bundle shares one copy of it.
 * @type {import('esbuild').Plugin}
 */
const driverApart = {
  name: 'driver-apart',
  setup: ({ onResolve }) => onResolve({ filter: /^pg$/ }, () => ({ path: './pg.js', external: true })),
};

/**
 * Only a runner on PostgreSQL reads the engine that hands out work.
 * @type {import('esbuild').Plugin}
 */
const engineApart = {
  name: 'engine-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^graphile-worker$/ }, () => ({ path: './graphile-worker.js', external: true })),
};

/**
 * As it loads, the engine would run any graphile-worker.config.js in the project, which an agent can write.
 * @type {import('esbuild').Plugin}
 */
const noEngineConfig = {
  name: 'no-engine-config',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\/cosmiconfig\/dist\/index\.js$/ }, () => ({
      contents: 'exports.cosmiconfigSync = () => ({ search: () => null });',
    })),
};

/**
 * Node 20 runs no TypeScript, so the module that makes the schema is bundled in memory.
 * @param {import('esbuild').BuildOptions} options
 */
async function schemaText(options) {
  const entryPoints = ['src/setup/pipeline-schema.ts'];
  const { outputFiles } = await build({ ...options, entryPoints, write: false });
  const module = { exports: { pipelineSchema: () => '' } };
  compileFunction(outputFiles[0]?.text ?? '', ['module', 'require'])(module, createRequire(import.meta.url));
  return module.exports.pipelineSchema();
}

/** @param {string} root */
export async function bundle(root) {
  const outdir = join(root, 'dist');
  rmSync(outdir, { recursive: true, force: true });
  /** @type {import('esbuild').BuildOptions} */
  const options = {
    absWorkingDir: root,
    outdir,
    bundle: true,
    platform: 'node',
    target: 'node20',
    // A module that is imported with import() runs only when it is asked for, so a command loads what it needs.
    format: 'cjs',
    // Template literals are lowered for keepToAscii.
    supported: { 'dynamic-import': false, 'template-literal': false },
    minify: true,
    jsx: 'automatic',
    mainFields: ['module', 'main'],
    define: { 'process.env.NODE_ENV': '"production"', 'import.meta.dirname': '__dirname' },
    logLevel: 'warning',
    metafile: true,
  };
  const results = await Promise.all([
    build({
      ...options,
      entryPoints: { cli: 'src/cli/start.ts', moai: 'src/cli/main.ts' },
      plugins: [...inkPatches, ...libsqlPatches, ...startUpPatches, driverApart, engineApart],
    }),
    build({
      ...options,
      entryPoints: { hook: 'src/cli/hook-main.ts', 'compile-gates': 'src/project/compile-gates.ts' },
      plugins: [readerApart],
    }),
    build({
      ...options,
      entryPoints: { 'work-gates': 'src/gates/work-gates.ts' },
      plugins: [...libsqlPatches, driverApart],
    }),
    build({ ...options, entryPoints: { pg: 'node_modules/pg/lib/index.js' }, external: ['pg-native'] }),
    build({
      ...options,
      entryPoints: { 'graphile-worker': 'node_modules/graphile-worker/dist/index.js' },
      plugins: [driverApart, noEngineConfig],
    }),
    build({
      absWorkingDir: root,
      outdir: join(outdir, 'web'),
      entryPoints: ['index.html', 'main.ts', 'style.css', 'icon.svg'].map(name => `src/web/page/${name}`),
      loader: { '.html': 'copy', '.svg': 'copy' },
      bundle: true,
      format: 'esm',
      minify: true,
      logLevel: 'warning',
    }),
  ]);
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
  writeFileSync(join(outdir, 'NOTICES.txt'), noticesFor(root, inputs));
  writeFileSync(join(outdir, 'pipeline.schema.json'), await schemaText(options));
  for (const name of ['moai.js', 'hook.js']) keepToAscii(join(outdir, name));
  writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');
  chmodSync(join(outdir, 'cli.js'), 0o755);
}

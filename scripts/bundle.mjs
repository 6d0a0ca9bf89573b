import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import {
  gatesApart,
  libraries,
  librariesApart,
  noEditorPrompt,
  noEngineConfig,
  onlyCommands,
} from './bundle-parts.mjs';
import { inkPatches } from './ink-patches.mjs';
import { libsqlPatches } from './libsql-patches.mjs';
import { noticesFor } from './notices.mjs';
import { keepToAscii } from './only-ascii.mjs';
import { whereUsed } from './patch.mjs';
import { startUpPatches } from './start-up-patches.mjs';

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
    // twitter-text means the package of this name. Node's own module would print a warning across the console.
    alias: { punycode: 'punycode/punycode.js' },
    define: { 'process.env.NODE_ENV': '"production"', 'import.meta.dirname': '__dirname' },
    logLevel: 'warning',
    metafile: true,
  };
  /** @type {Record<string, string[]>} */
  const smallBundles = JSON.parse(readFileSync(join(root, 'src/cli/small-bundles.json'), 'utf8'));
  const commandPlugins = [...inkPatches, ...libsqlPatches, ...startUpPatches, librariesApart, noEditorPrompt];
  const results = await Promise.all([
    build({
      ...options,
      entryPoints: { cli: 'src/cli/start.ts', moai: 'src/cli/main.ts' },
      plugins: commandPlugins,
    }),
    ...Object.entries(smallBundles).map(([name, commands]) =>
      build({
        ...options,
        entryPoints: { [name]: 'src/cli/main.ts' },
        plugins: [...commandPlugins.map(whereUsed), onlyCommands(commands)],
      }),
    ),
    build({
      ...options,
      entryPoints: { hook: 'src/cli/hook-main.ts', 'compile-gates': 'src/project/compile-gates.ts' },
      plugins: [gatesApart],
    }),
    build({
      ...options,
      entryPoints: { 'work-gates': 'src/gates/work-gates.ts' },
      plugins: [...libsqlPatches, librariesApart],
    }),
    build({
      ...options,
      entryPoints: Object.entries(libraries).map(([out, entry]) => ({ out, in: `node_modules/${entry}` })),
      external: ['pg-native'],
      plugins: [librariesApart, noEngineConfig],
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
  for (const name of ['moai', 'hook', ...Object.keys(smallBundles)]) keepToAscii(join(outdir, `${name}.js`));
  writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');
  chmodSync(join(outdir, 'cli.js'), 0o755);
}

// What is left out of a bundle, so that a process reads only the code that it may run.
import { basename } from 'node:path';

/** @typedef {import('esbuild').Plugin} Plugin */

/**
 * A hook reads the configuration only after it has changed, and needs the store only for a commit, a goal or a SPEC,
 * so each of those stays in a file of its own.
 * @type {Plugin}
 */
export const gatesApart = {
  name: 'gates-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/(compile|work)-gates\.ts$/ }, ({ kind, path }) =>
      kind === 'entry-point' ? undefined : { path: `./${basename(path, '.ts')}.js`, external: true },
    ),
};

/** Libraries that only a project on PostgreSQL needs, each with its entry. All bundles share one copy. */
export const libraries = {
  pg: 'pg/lib/index.js',
  'graphile-worker': 'graphile-worker/dist/index.js',
};

/** @type {Plugin} */
export const librariesApart = {
  name: 'libraries-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: new RegExp(`^(${Object.keys(libraries).join('|')})$`) }, ({ path }) => ({
      path: `./${path}.js`,
      external: true,
    })),
};

/**
 * Keeps the files of these commands alone. The whole table stays, for help and for suggestions.
 * @param {readonly string[]} names
 * @returns {Plugin}
 */
export const onlyCommands = names => ({
  name: 'only-commands',
  setup({ onResolve, onEnd }) {
    let leftOut = 0;
    onResolve({ filter: /^\.\.\/commands\// }, ({ path }) => {
      if (names.includes(basename(path, '.ts'))) return undefined;
      leftOut++;
      return { path, external: true };
    });
    onEnd(() =>
      leftOut > 0 ? null : { errors: [{ text: 'The command table has moved: no command was left out.' }] },
    );
  },
});

/**
 * @param {RegExp} filter
 * @param {string} contents
 * @returns {Plugin}
 */
const replaced = (filter, contents) => ({
  name: `replace ${filter.source}`,
  setup: ({ onLoad }) => onLoad({ filter }, () => ({ contents })),
});

/** As it loads, graphile-worker would run any graphile-worker.config.js in the project, which an agent can write. */
export const noEngineConfig = replaced(
  /\/cosmiconfig\/dist\/index\.js$/,
  'exports.cosmiconfigSync = () => ({ search: () => null });',
);

/** moai asks no question in an editor, and that prompt brings half a megabyte of character sets. */
export const noEditorPrompt = replaced(/\/@inquirer\/editor\/dist\/index\.js$/, 'export default undefined;');

// Changes a library as it is bundled.
// Each patch names the text that it replaces, and the build fails once a library no longer holds it.
import { readFileSync } from 'node:fs';

/**
 * @param {RegExp} filter
 * @param {...[before: string, after: string]} edits
 * @returns {import('esbuild').Plugin}
 */
export const patch = (filter, ...edits) => ({
  name: `patch ${filter.source}`,
  setup(plugin) {
    let found = false;
    plugin.onLoad({ filter }, ({ path }) => {
      found = true;
      let contents = readFileSync(path, 'utf8');
      for (const [before, after] of edits) {
        if (!contents.includes(before)) throw new Error(`${path} no longer holds "${before}".`);
        contents = contents.replaceAll(before, () => after);
      }
      return { contents };
    });
    plugin.onEnd(() => (found ? null : { errors: [{ text: `No bundled file matches ${filter}.` }] }));
  },
});

/**
 * The patch, for a bundle that may not hold its library at all.
 * @param {import('esbuild').Plugin} plugin
 * @returns {import('esbuild').Plugin}
 */
export const whereUsed = ({ name, setup }) => ({ name, setup: build => setup({ ...build, onEnd() {} }) });

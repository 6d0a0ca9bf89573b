// Ink measures, wraps and tokenises every cell of every frame, and keeps each text that it has ever measured.
// The console paints its lines to the screen's width itself, so in the bundle Ink only stacks them.
// Each patch names the text that it replaces, and the build fails once a library no longer holds it.
import { readFileSync } from 'node:fs';

/**
 * @param {RegExp} filter
 * @param {...[before: string, after: string]} edits
 * @returns {import('esbuild').Plugin}
 */
const patch = (filter, ...edits) => ({
  name: `patch ${filter.source}`,
  setup(plugin) {
    let found = false;
    plugin.onLoad({ filter }, ({ path }) => {
      found = true;
      let contents = readFileSync(path, 'utf8');
      for (const [before, after] of edits) {
        if (!contents.includes(before)) throw new Error(`${path} no longer holds "${before}".`);
        contents = contents.replace(before, () => after);
      }
      return { contents };
    });
    plugin.onEnd(() => (found ? null : { errors: [{ text: `No bundled file matches ${filter}.` }] }));
  },
});

/** @param {string} name */
const inkFile = name => new RegExp(`/ink/build/${name}\\.js$`);

/**
 * Puts an expression in the place of an import.
 * @param {string} names
 * @param {string} from
 * @param {string} value
 * @returns {[string, string]}
 */
const instead = (names, from, value) => [`import ${names} from '${from}';`, `const ${names} = ${value};`];

const stackedOutput = `class {
  rows = [];
  write(x, y, text, { transformers }) {
    if (x !== 0) throw new Error('The bundled Ink only stacks lines: see scripts/ink-patches.mjs.');
    for (const [at, line] of text.split('\\n').entries())
      this.rows[y + at] = transformers.reduce((done, transform) => transform(done, at), line).trimEnd();
  }
  get() {
    return { output: this.rows.join('\\n'), height: this.rows.length };
  }
}`;

/** Of all escape sequences, only colours get through. */
const onlyColours = String.raw`text => text.replace(/\x1b(?!\[[\d;]*m)/g, '')`;

export const inkPatches = [
  // Yoga's wasm is inline, yet it loads through fetch, which is slow to start.
  patch(/yoga-wasm-base64-esm\.js$/, ['var loadYoga', 'const fetch=undefined;var loadYoga']),
  patch(inkFile('renderer'), instead('Output', './output.js', stackedOutput)),
  patch(inkFile('squash-text-nodes'), instead('sanitizeAnsi', './sanitize-ansi.js', onlyColours)),
  patch(
    inkFile('dom'),
    instead('measureText', './measure-text.js', "text => ({ width: 0, height: text.split('\\n').length })"),
    instead('wrapText', './wrap-text.js', 'text => text'),
  ),
  patch(
    inkFile('render-node-to-output'),
    instead('widestLine', 'widest-line', '() => 0'),
    instead('wrapText', './wrap-text.js', 'text => text'),
  ),
  // These serve Ink's own way of drawing and its error page. The console uses neither, and they are slow to load.
  patch(
    inkFile('ink'),
    instead('{ throttle }', 'es-toolkit/compat', '{ throttle: run => run }'),
    instead('wrapAnsi', 'wrap-ansi', 'text => text'),
    instead('terminalSize', 'terminal-size', '() => undefined'),
    instead('patchConsole', 'patch-console', '() => undefined'),
  ),
  patch(inkFile('components/ErrorBoundary'), instead('ErrorOverview', './ErrorOverview.js', '() => null')),
  // These two take longer to make than the first frame takes to draw, and most text needs neither.
  patch(
    /\/node_modules\/string-width\/index\.js$/,
    ['const segmenter = new Intl.Segmenter();', 'let segmenter;'],
    ['segmenter.segment(', '(segmenter ??= new Intl.Segmenter()).segment('],
    [String.raw`const rgiEmojiRegex = /^\p{RGI_Emoji}$/v;`, 'let rgiEmojiRegex;'],
    ['rgiEmojiRegex.test(', String.raw`(rgiEmojiRegex ??= new RegExp('^\\p{RGI_Emoji}$', 'v')).test(`],
  ),
];

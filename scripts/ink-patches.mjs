// Ink measures, wraps and tokenises every cell of every frame, and keeps each text that it has ever measured.
// The console paints its lines to the screen's width itself, so in the bundle Ink only stacks them.
import { patch } from './patch.mjs';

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
  // Only CommonJS can start from V8's code cache, and it has no top-level await: Yoga's inline wasm is
  // compiled on the spot, and Ink's React DevTools hook is left out.
  patch(
    /yoga-wasm-base64-esm\.js$/,
    ['import.meta.url', '""'],
    ['h.instantiateWasm(d,', 'h.instantiateWasm(H,d,'],
    ['return loadYoga.ready', 'return loadYoga'],
  ),
  patch(/yoga-layout[\\/]dist[\\/]src[\\/]index\.js$/, [
    'await loadYoga()',
    `loadYoga({ instantiateWasm(url, imports, done) {
      done(new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(url.split(',')[1], 'base64')), imports));
    } })`,
  ]),
  patch(
    inkFile('reconciler'),
    ["await import('./devtools.js');", ''],
    ['await loadPackageJson()', '{}'],
    ['import.meta.url', '""'],
  ),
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

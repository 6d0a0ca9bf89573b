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

/** Takes the place of Ink's renderer: each text goes below the last. */
const stack = `root => {
  const textsOf = node => {
    if (node.nodeName === 'ink-text') return [squashTextNodes(node).split('\\n').map(node.internal_transform)];
    if (node !== root && node.style.flexDirection !== 'column')
      throw new Error('The bundled Ink only stacks lines: see scripts/ink-patches.mjs.');
    return node.childNodes.flatMap(textsOf);
  };
  const lines = textsOf(root).flat();
  return { output: lines.map(line => line.trimEnd()).join('\\n'), outputHeight: lines.length, staticOutput: '' };
}`;

/** With nothing to lay out, Yoga's nodes ignore every call, and its wasm is never compiled. */
const noYoga = '{ Node: { create: () => new Proxy({}, { get: () => () => {} }) } }';

/** Of all escape sequences, only colours get through. */
const onlyColours = String.raw`text => text.replace(/\x1b(?!\[[\d;]*m)/g, '')`;

export const inkPatches = [
  patch(
    /yoga-layout[\\/]dist[\\/]src[\\/]index\.js$/,
    instead('loadYoga', '../binaries/yoga-wasm-base64-esm.js', 'undefined'),
    ['wrapAssembly(await loadYoga())', noYoga],
  ),
  // Only CommonJS can start from V8's code cache, and it has no top-level await: React DevTools is left out.
  patch(
    inkFile('reconciler'),
    ["await import('./devtools.js');", ''],
    ['await loadPackageJson()', '{}'],
    ['import.meta.url', '""'],
  ),
  patch(inkFile('squash-text-nodes'), instead('sanitizeAnsi', './sanitize-ansi.js', onlyColours)),
  patch(
    inkFile('dom'),
    instead('measureText', './measure-text.js', 'undefined'),
    instead('wrapText', './wrap-text.js', 'undefined'),
  ),
  patch(
    inkFile('ink'),
    [
      "import render from './renderer.js';",
      `import squashTextNodes from './squash-text-nodes.js'; const render = ${stack};`,
    ],
    // These serve Ink's own way of drawing, which the console does not use, and are slow to load.
    instead('{ throttle }', 'es-toolkit/compat', '{ throttle: run => run }'),
    instead('wrapAnsi', 'wrap-ansi', 'text => text'),
    instead('terminalSize', 'terminal-size', '() => undefined'),
    instead('patchConsole', 'patch-console', '() => undefined'),
  ),
  patch(inkFile('index'), ["export { default as renderToString } from './render-to-string.js';", '']),
  // The command reports a crash itself, once the terminal is restored.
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

import { patch } from './patch.mjs';

export const startUpPatches = [
  // Only a subcommand in a file of its own needs it, and moai has none.
  patch(/[\\/]commander[\\/]lib[\\/]command\.js$/, [
    "const childProcess = require('node:child_process');",
    "const childProcess = { spawn: (...args) => require('node:child_process').spawn(...args) };",
  ]),
  // A look at the environment for every token is slow, and the switch would print a file's text among the results.
  patch(/[\\/]yaml[\\/]dist[\\/]parse[\\/]parser\.js$/, ['node_process.env.LOG_TOKENS', 'false']),
  patch(
    /[\\/]secretlint-rule-preset-recommend[\\/]module[\\/]index\.js$/,
    // findSecrets hands these rules ASCII alone, in which the two are the same. The first is slow to compile.
    ['(?<!\\p{L})', '(?<![A-Za-z])'],
    // matchAll copies its pattern, which costs more than a search that finds nothing.
    ['source.content.matchAll(', 'matchesIn(source.content, '],
    [
      "import path from 'node:path';",
      "import path from 'node:path'; const matchesIn = (text, pattern) => (text.search(pattern) < 0 ? [] : text.matchAll(pattern));",
    ],
  ),
];

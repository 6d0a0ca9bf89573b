import { patch } from './patch.mjs';

export const startUpPatches = [
  // Only a subcommand in a file of its own needs it, and moai has none.
  patch(/[\\/]commander[\\/]lib[\\/]command\.js$/, [
    "const childProcess = require('node:child_process');",
    "const childProcess = { spawn: (...args) => require('node:child_process').spawn(...args) };",
  ]),
  // A look at the environment for every token is slow, and the switch would print a file's text among the results.
  patch(/[\\/]yaml[\\/]dist[\\/]parse[\\/]parser\.js$/, ['node_process.env.LOG_TOKENS', 'false']),
  // findSecrets hands these rules ASCII alone, in which the two are the same. The first is slow to compile, 20 times over.
  patch(/[\\/]secretlint-rule-preset-recommend[\\/]module[\\/]index\.js$/, ['(?<!\\p{L})', '(?<![A-Za-z])']),
];

import { patch } from './patch.mjs';

export const libsqlPatches = [
  // libsql tells glibc from musl by a whole diagnostic report, which is slower than opening the store.
  patch(/@neon-rs[\\/]load[\\/]dist[\\/]index\.js$/, [
    'function isGlibc() {',
    "function isGlibc() { return require('detect-libc').familySync() === 'glibc';",
  ]),
  // It starts a process only where no file names the C library.
  patch(
    /[\\/]detect-libc[\\/]lib[\\/]detect-libc\.js$/,
    ["const childProcess = require('child_process');", ''],
    ['childProcess.exec', "require('child_process').exec"],
  ),
  // Its native half stays where it was installed.
  patch(/[\\/]libsql[\\/]index\.js$/, [
    'return require(`@libsql/',
    "const from = require('node:module').createRequire; return from(from(__filename).resolve('libsql'))(`@libsql/",
  ]),
];

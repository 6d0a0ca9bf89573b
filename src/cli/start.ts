#!/usr/bin/env node
// Starts the bundle from V8's code cache, since compiling would be most of a short command's time.
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import smallBundles from './small-bundles.json';

const folder = import.meta.dirname;
const [, , first = 'console', second = ''] = process.argv;
// A hook starts for every tool call, and so has a small bundle of its own.
const isHook = first === 'hook' && /^[A-Z][A-Za-z]{1,24}$/.test(second);
// Loading all of moai would be much of a short command's time, so some start from a bundle that holds little else.
const [small] = Object.entries(smallBundles).find(([, names]) => names.includes(first)) ?? [];
const filename = join(folder, `${isHook ? 'hook' : (small ?? 'moai')}.js`);
// Each command runs other functions, and a cache holds only those that ran.
const command = isHook ? `hook-${second}` : (/^[a-z]{1,12}$/.exec(first)?.[0] ?? 'flags');
// V8 compares only the source's length, so the name tells one build from another. The cache is code,
// and so is kept beside the code, where nobody can write who could not change moai itself.
const cacheFile = join(folder, 'cache', `${command}-${process.version}-${statSync(filename).mtimeMs}`);

/** Without a cache, moai only starts more slowly. */
function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function saveCache(script: Script): void {
  const unfinished = `${cacheFile}.${process.pid}`;
  mkdirSync(dirname(cacheFile), { recursive: true });
  writeFileSync(unfinished, script.createCachedData(), { flush: true });
  renameSync(unfinished, cacheFile);
}

const cachedData = ifPossible(() => readFileSync(cacheFile));
// The build keeps these bundles to ASCII, so there is nothing to decode.
const source = `(function (require, __filename, __dirname) {${readFileSync(filename, 'latin1')}\n})`;
const script = new Script(source, { filename, cachedData });
if (!cachedData || script.cachedDataRejected) {
  // A run that was refused has compiled too little to be worth keeping.
  process.once('exit', code => code < 2 && ifPossible(() => saveCache(script)));
}
script.runInThisContext()(require, filename, folder);

// Imports point down only, and folders on one floor never import each other.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

const floors = [
  ['errors.ts'],
  ['text', 'system'],
  ['pipeline', 'policy'],
  ['claude', 'store', 'workspace'],
  ['project'],
  ['review', 'gates', 'publish', 'notify'],
  ['agents'],
  ['steps', 'setup'],
  ['operator', 'runner'],
  ['console', 'web'],
  ['cli'],
];

const source = process.argv[2] ?? join(import.meta.dirname, '..', 'src');
const folderOf = (/** @type {string} */ file) => file.split(sep)[0] ?? file;
const floorOf = (/** @type {string} */ folder) => floors.findIndex(floor => floor.includes(folder));

/** @param {string} file */
function faultsIn(file) {
  const folder = folderOf(file);
  if (floorOf(folder) < 0) return [`src/${file}: ${folder} is on no floor.`];
  const imports = readFileSync(join(source, file), 'utf8').matchAll(
    /(?:from|import)\s*\(?'(\.[^']*\.tsx?)'/g,
  );
  return [...imports]
    .map(([, path = '']) => folderOf(join(dirname(file), path)))
    .filter(target => target !== folder && !(floorOf(target) >= 0 && floorOf(target) < floorOf(folder)))
    .map(target => `src/${file}: ${folder} may not import ${target}.`);
}

const faults = readdirSync(source, { recursive: true, encoding: 'utf8' })
  .filter(file => /\.tsx?$/.test(file))
  .flatMap(faultsIn);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;

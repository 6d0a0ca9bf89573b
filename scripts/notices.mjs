// A bundle is a copy of the libraries in it, so their licences go with it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const read = (/** @type {RegExp} */ named) =>
    readdirSync(folder)
      .filter(file => named.test(file))
      .map(file => readFileSync(join(folder, file), 'utf8').trim());
  const files = read(/^(licen[cs]e|copying|notice)/i);
  // Some libraries end their README with it.
  const texts =
    files.length > 0 ? files : read(/^readme/i).flatMap(text => /^Copyright [\s\S]*/m.exec(text) ?? []);
  if (texts.length === 0 && !license) throw new Error(`${name} is bundled, and names no licence.`);
  const stated = `Its package holds no licence file. Licence: ${license}. Author: ${author?.name ?? author ?? 'not named'}.`;
  return `${name} ${version}\n\n${texts.join('\n\n') || stated}\n`;
}

/**
 * @param {string} root
 * @param {readonly string[]} inputs The files that were bundled, from the root.
 */
export function noticesFor(root, inputs) {
  const folders = new Set(inputs.flatMap(file => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...folders].map(folder => noticeOf(join(root, folder))).sort();
  return ['The files in this folder hold these libraries.\n', ...notices].join(`\n${'-'.repeat(80)}\n\n`);
}

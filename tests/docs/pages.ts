import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const repository = join(import.meta.dirname, '../..');

const below = (folder: string, name: RegExp) =>
  readdirSync(join(repository, folder), { recursive: true, encoding: 'utf8' })
    .filter(path => name.test(path))
    .map(path => `${folder}/${path}`);

export const readmes = ['README.md', 'README.ja.md'];

/** Every page of the manual, named from the top of the repository. */
export const pages = [...readmes, ...below('docs', /\.md$/), ...below('examples', /^[^/]+\/README\.md$/)];

export const textOf = (page: string) => readFileSync(join(repository, page), 'utf8');

const fence = /^```(\w*)\n([\s\S]*?)^```$/gm;

export const proseOf = (page: string) => textOf(page).replace(fence, '');

export const blocksOf = (page: string, language: string) =>
  [...textOf(page).matchAll(fence)].filter(([, named]) => named === language).map(([, , body = '']) => body);

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { pages, proseOf, readmes, repository } from './pages.ts';

const linksOf = (page: string) =>
  [
    ...proseOf(page)
      .replace(/(`+).+?\1/g, '')
      .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
  ].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

/** As GitHub names them. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test.each(pages)('every relative link and anchor in %s resolves', page => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) =>
      !existsSync(join(repository, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test.each(readmes)('%s reaches every other page', readme => {
  const reached = [readme, ...linksOf(readme).map(({ file }) => file)];
  expect(pages.filter(page => !reached.includes(page))).toEqual([]);
});

test.each(pages)('every source file that %s names exists', page => {
  const named = [...proseOf(page).matchAll(/`((?:src|scripts|tests|bench)\/[\w/-]+\.(?:tsx?|mjs))`/g)];
  expect(named.map(([, path = '']) => path).filter(path => !existsSync(join(repository, path)))).toEqual([]);
});

import { type Signs, signsIn } from './project-signs.ts';

export const siteNames = ['zenn', 'qiita', 'hugo', 'astro', 'jekyll'] as const;

export type Site = (typeof siteNames)[number];

interface SiteRow {
  readonly isHere: (signs: Signs) => boolean;
  /** Where it may keep its articles. If none exists, the first. */
  readonly folders: readonly [string, ...string[]];
}

const uses = ({ manifest }: Signs, name: string) =>
  name in manifest('dependencies') || name in manifest('devDependencies');

const sites: Record<Site, SiteRow> = {
  zenn: {
    isHere: signs => uses(signs, 'zenn-cli') || (signs.has('articles') && signs.has('books')),
    folders: ['articles'],
  },
  qiita: {
    isHere: signs => uses(signs, '@qiita/qiita-cli') || signs.has('qiita.config.json'),
    folders: ['public'],
  },
  hugo: {
    isHere: ({ has, text }) =>
      has('hugo.toml', 'hugo.yaml', 'hugo.yml', 'hugo.json', 'config/_default') ||
      (has('content') &&
        /^baseURL\s*[=:]/im.test(['toml', 'yaml', 'yml'].map(kind => text(`config.${kind}`)).join('\n'))),
    folders: ['content/posts', 'content/post', 'content/blog'],
  },
  astro: {
    isHere: signs =>
      uses(signs, 'astro') || signs.has(...['mjs', 'js', 'ts', 'mts'].map(kind => `astro.config.${kind}`)),
    folders: [
      'src/content/blog',
      'src/content/posts',
      'src/content/post',
      'src/data/blog',
      'src/pages/posts',
    ],
  },
  jekyll: {
    isHere: ({ has, text }) =>
      has('_config.yml', '_config.yaml', '_config.toml') &&
      (has('_posts') || /jekyll|github-pages/.test(text('Gemfile'))),
    folders: ['_posts'],
  },
};

export function detectSite(root: string): Site | 'none' {
  const signs = signsIn(root);
  return siteNames.find(site => sites[site].isHere(signs)) ?? 'none';
}

export function contentFolder(root: string, site: Site): string {
  const { folders } = sites[site];
  return folders.find(folder => signsIn(root).has(folder)) ?? folders[0];
}

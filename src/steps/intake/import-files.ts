// Which of a site's files are its published articles.
import { readdirSync, statSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { badInput, messageOf } from '../../errors.ts';
import { draftLimit } from '../../pipeline/bundle.ts';
import type { ContentType } from '../../project/config.ts';
import { shownPath } from '../../project/shown-path.ts';
import { platforms } from '../../review/checks/platforms.ts';
import { type Draft, isBlank, parseDraft } from '../../review/draft.ts';
import { proseOf } from '../../review/prose/layers.ts';
import { nameOf } from '../../review/read-bundle.ts';
import { newVersion } from '../../store/versions.ts';
import { fold } from '../../text/fold.ts';
import { readRequired } from '../../text/read-file.ts';
import type { Source } from './source.ts';

const markdown = /^[^.].*\.(?:mdx?|markdown)$/i;
const otherFolders = /^(?:\..*|node_modules|_?drafts|rubrics|archetypes|themes|vendor|_site)$/i;
const otherFiles = /^(?:_.*|(?:readme|licen[cs]e|changelog|contributing|claude|agents)(?:\.[\w-]+)+)$/i;
const longestNote = 1000;

/** The Markdown files in a folder and below it. Links to folders are not followed. */
export function markdownIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw badInput(`${folder} is not a folder. Name the one that holds the site's articles.`);
  }
  try {
    return readdirSync(folder, { withFileTypes: true })
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap(entry => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return otherFolders.test(entry.name) ? [] : markdownIn(path);
        return markdown.test(entry.name) ? [path] : [];
      });
  } catch (error) {
    throw badInput(`${folder} cannot be read (${messageOf(error)}). Check its permissions.`, error);
  }
}

/** Its path below the destination's folder, so that a revision replaces this very file. */
function nameInSite(file: string, folder: string, root: string, { publish }: ContentType): string {
  const whole = file.split(sep).join('/');
  const below = publish.flatMap(destination => {
    const part = join('/', ('path' in destination && destination.path) || '', '/');
    return part !== '/' && whole.includes(part) ? [whole.slice(whole.lastIndexOf(part) + part.length)] : [];
  });
  const name = below[0] ?? relative(folder, file).split(sep).join('/');
  return name.includes('/') ? name : nameOf(file, root);
}

function isUnpublished({ front }: Draft): boolean {
  // Qiita CLI fills the id in when it publishes, and its flag only stops later updates.
  if ('id' in front && 'private' in front) return isBlank(front.id);
  return Object.values(platforms).some(
    ({ draftFlag }) => fold(String(front[draftFlag.field])) === String(draftFlag.value),
  );
}

/** Where articles have front matter, a short file without it is a note or a fragment. */
export function articlesAmong(sources: readonly Source[]): readonly Source[] {
  const hasFront = ({ draft }: Source) => draft.frontFormat !== 'none';
  if (!sources.some(hasFront)) return sources;
  return sources.filter(source => hasFront(source) || source.draft.text.length >= longestNote);
}

export type Skip = 'draft' | 'not an article';

/** Its images stay on the site: nothing is sent, and only the text is compared. */
export function readSiteFile(root: string, folder: string, file: string, type: ContentType): Source | Skip {
  if (otherFiles.test(basename(file))) return 'not an article';
  const path = shownPath(root, file);
  const bytes = readRequired(file, { label: path, limit: draftLimit });
  const bundle = { name: nameInSite(file, folder, root, type), draft: bytes, images: [] };
  const draft = parseDraft(bundle, path);
  if (isUnpublished(draft)) return 'draft';
  if (proseOf(draft).trim() === '') return 'not an article';
  return { path, bundle, draft, ...newVersion(bundle, draft.title, 'submit') };
}

// The file name of a draft that the writer wrote.
import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { namesOnRemote } from '../publish/git.ts';
import type { Draft } from '../review/draft.ts';
import { shelves } from '../store/keys.ts';
import { fold } from '../text/fold.ts';
import { hash } from '../text/hash.ts';
import type { Job } from './job.ts';

/** With its suffix, a slug stays within Zenn's 50. */
const longest = 40;

/** Nothing, for text that is mostly in another script: its few Latin letters would say little. */
function slugOf(text: unknown): string {
  const plain = fold(typeof text === 'string' ? text : '')
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '');
  const words = plain.match(/[a-z\d]+/g) ?? [];
  if (words.join('').length * 2 < (plain.match(/\p{L}/gu)?.length ?? 0)) return '';
  const slug = words.join('-');
  if (slug.length <= longest) return slug;
  const cut = slug.lastIndexOf('-', longest);
  return slug.slice(0, cut > 0 ? cut : longest);
}

async function isTaken({ project: { store } }: Job, present: readonly string[], slug: string) {
  if (present.some(name => name === slug || name.includes(`${slug}.`))) return true;
  // A row is found by its source's path, which ends in its name.
  const counts = [`${slug}.md`, `${slug}/`].map(part =>
    store.count({ prefix: shelves.rows, containing: [part] }),
  );
  return (await Promise.all(counts)).some(count => count > 0);
}

/** What lies where the type's articles go: in the project's own folder, and on a git remote. */
export async function namesInDestinations({ project, type, signal }: Job): Promise<string[]> {
  const lists = type.publish.map(async destination => {
    const folder = 'path' in destination && resolve(project.root, destination.path ?? '');
    const local = folder && existsSync(folder) ? readdirSync(folder) : [];
    return destination.to === 'git'
      ? [...local, ...(await namesOnRemote(project, destination, signal))]
      : local;
  });
  return (await Promise.all(lists)).flat().map(fold);
}

/** A name that suits the site, and that no other item and no file at a destination has. */
export async function freeName(
  job: Job,
  draft: Draft,
  topic: string,
  today: string,
  present: readonly string[],
): Promise<string> {
  const { platform } = job.judge.rubric.checks;
  const words = [draft.meta.slug, draft.title, topic].map(slugOf).find(Boolean) ?? `post-${job.item.id}`;
  // Zenn's slugs are shared by all its users, and have at least 12 characters.
  const wanted =
    platform === 'zenn' ? `${words}-${hash(draft.text).slice(0, Math.max(6, 11 - words.length))}` : words;
  let slug = wanted;
  for (let number = 2; await isTaken(job, present, slug); number++) slug = `${wanted}-${number}`;
  return `${platform === 'jekyll' ? `${today}-` : ''}${slug}.md`;
}

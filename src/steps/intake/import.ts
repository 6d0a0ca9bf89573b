// Records articles that are on a site already as published. Nothing is sent.
import { resolve } from 'node:path';
import { currentVersion, type Item, isOut, newItem } from '../../pipeline/item.ts';
import { noted } from '../../pipeline/moves.ts';
import { type Project, stampOf } from '../../project/open-project.ts';
import { marksIn } from '../../publish/written-back.ts';
import { fingerprint } from '../../review/likeness/similarity.ts';
import { proseOf } from '../../review/prose/layers.ts';
import { nameOf } from '../../review/read-bundle.ts';
import { indexArticles, listArticle, noNewArticles } from '../../store/articles.ts';
import { combine, transact, unchanged } from '../../store/commits.ts';
import { commitOf, readItem } from '../../store/items.ts';
import { keys } from '../../store/keys.ts';
import type { Commit, Entry } from '../../store/store.ts';
import type { Source } from './source.ts';

export interface Imported {
  readonly outcome: 'imported' | 'updated' | 'known';
  readonly id: number;
}

/** The item that stands for this file already, and whether that is an import which the file has moved on from. */
async function earlierOf({ store }: Project, source: Source, type: string) {
  const { path, version } = source;
  const ids = await store.getMany<number>([
    keys.named(type, version.name),
    keys.source(path),
    keys.seen(version.draft),
  ]);
  for (const [at, id] of ids.entries()) {
    const read = id && (await readItem(store, id.value));
    if (!read || !(isOut(read.value) || read.value.stage === 'published')) continue;
    const isImport = (await store.get(keys.imported(read.value.id))) !== undefined;
    const isOwn = read.value.source.path === path;
    // Two folders may each have an article of this name.
    if (at === 0 && isImport && !isOwn) continue;
    return { read, outdated: isImport && isOwn && currentVersion(read.value).draft !== version.draft };
  }
  return undefined;
}

function record(project: Project, source: Source, item: Item, read?: Entry<Item>): Commit {
  const { path, draft, bundle } = source;
  const { id, type } = item;
  const move = noted(item, { kind: 'imported', text: `Imported ${path} as published` });
  const names = [bundle.name, nameOf(resolve(project.root, path), project.root)];
  return combine(
    commitOf(read, move, stampOf(project)),
    listArticle({ id, title: draft.title, prose: proseOf(draft) }),
    {
      writes: {
        ...source.writes,
        ...Object.fromEntries(names.map(name => [keys.named(type, name), id])),
        [keys.source(path)]: id,
        [keys.imported(id)]: source.version.draft,
        [keys.marks(id)]: marksIn(bundle.draft),
      },
    },
  );
}

/** All of them in one commit. The results are in the order of `sources`. */
export function importSources(
  project: Project,
  sources: readonly Source[],
  type: string,
): Promise<Imported[]> {
  const { store } = project;
  return transact(store, async () => {
    const quiet = await noNewArticles(store);
    const last = await store.get<number>(keys.lastId);
    let lastId = last?.value ?? 0;
    const result: Imported[] = [];
    const commits: Commit[] = [];
    const sketches: { id: number; sketch: string[] }[] = [];
    for (const source of sources) {
      const { path, version } = source;
      const earlier = await earlierOf(project, source, type);
      const id = earlier?.read.value.id ?? ++lastId;
      const outcome = earlier ? (earlier.outdated ? 'updated' : 'known') : 'imported';
      result.push({ outcome, id });
      if (outcome === 'known') continue;
      const origin = { path, content: version.content };
      const before = earlier?.read.value;
      const item: Item = before
        ? { ...before, source: origin, versions: [...before.versions, version] }
        : newItem({ id, type, createdAt: project.now(), article: id, source: origin }, version);
      commits.push(record(project, source, { ...item, stage: 'published' }, earlier?.read));
      sketches.push({ id, sketch: fingerprint(proseOf(source.draft)) });
    }
    if (commits.length === 0) return { result };
    const counted = { ...unchanged(keys.lastId, last), writes: { [keys.lastId]: lastId } };
    return { commit: combine(quiet, counted, ...commits, await indexArticles(store, sketches)), result };
  });
}

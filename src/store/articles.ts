// The index of published work, in which a draft finds its neighbours without meeting every article.
import { unchanged } from './commits.ts';
import { keys, padded, shelves } from './keys.ts';
import type { Commit, Store } from './store.ts';

export interface Article {
  readonly id: number;
  readonly title: string;
  readonly prose: string;
}

type Heading = Omit<Article, 'prose'>;

/** A key that many articles share says little, and would make every look-up slow. */
const articlesPerKey = 64;
const candidates = 6;

/** Expects that nothing more is published from now on. Read it before looking for duplicates. */
export const noNewArticles = async (store: Store): Promise<Commit> =>
  unchanged(keys.articlesMark, await store.get(keys.articlesMark));

/** To be committed together with `noNewArticles`, which also protects the lists that this extends. */
export async function addArticle(store: Store, article: Article, sketch: readonly string[]): Promise<Commit> {
  const { id, title, prose } = article;
  const lists = await store.getMany<number[]>(sketch.map(keys.like));
  const likes = sketch.map((key, index) => [
    keys.like(key),
    [...new Set([...(lists[index]?.value ?? []), id])].slice(-articlesPerKey),
  ]);
  return {
    writes: {
      ...Object.fromEntries(likes),
      [shelves.articles + padded(id)]: { id, title },
      [keys.prose(id)]: prose,
      [keys.articlesMark]: id,
    },
  };
}

export async function readArticle(store: Store, id: number): Promise<Article | undefined> {
  const heading = await store.get<Heading>(shelves.articles + padded(id));
  const prose = await store.get<string>(keys.prose(id));
  return heading && prose && { ...heading.value, prose: prose.value };
}

/** The few articles that share the most keys with a sketch. */
export async function articlesLike(
  store: Store,
  sketch: readonly string[],
  except?: number,
): Promise<Article[]> {
  const shared = new Map<number, number>();
  for (const list of await store.getMany<number[]>(sketch.map(keys.like))) {
    for (const id of list?.value ?? []) if (id !== except) shared.set(id, (shared.get(id) ?? 0) + 1);
  }
  const closest = [...shared].sort(([, a], [, b]) => b - a).slice(0, candidates);
  const articles = await Promise.all(closest.map(([id]) => readArticle(store, id)));
  return articles.filter(article => article !== undefined);
}

export async function latestTitles(store: Store, limit: number, except?: number) {
  const latest = await store.list<Heading>({ prefix: shelves.articles, reverse: true, limit });
  const titles = latest.filter(({ value }) => value.id !== except).map(({ value }) => value.title);
  const older = latest.length < limit ? 0 : (await store.count({ prefix: shelves.articles })) - limit;
  return { titles, total: titles.length + older };
}

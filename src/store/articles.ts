// The index of published work, in which a draft finds its neighbours without meeting every article.
import type { Item } from '../pipeline/item.ts';
import { isInDoubt } from '../pipeline/send.ts';
import { combine, scan, unchanged } from './commits.ts';
import { keys, padded, shelves } from './keys.ts';
import type { Commit, Entry, Store } from './store.ts';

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

/**
 * Stored before a send, so that no runner sends a duplicate meanwhile. It counts only while a send of `item` is
 * in doubt. Commit it with `noNewArticles`, which also protects the lists that it extends.
 */
export async function reserveArticle(
  store: Store,
  item: number,
  article: Article,
  sketch: readonly string[],
): Promise<Commit> {
  const { id } = article;
  return combine(await indexArticles(store, [{ id, sketch }]), {
    writes: { [keys.outgoing(id)]: { item, article } },
  });
}

/** Adds articles to the lists of their keys. Commit it with `noNewArticles`. */
export async function indexArticles(
  store: Store,
  articles: readonly { readonly id: number; readonly sketch: readonly string[] }[],
): Promise<Commit> {
  const names = [...new Set(articles.flatMap(({ sketch }) => sketch.map(keys.like)))];
  const stored = await store.getMany<number[]>(names);
  const lists = new Map(names.map((name, index) => [name, new Set(stored[index]?.value)]));
  for (const { id, sketch } of articles) for (const key of sketch) lists.get(keys.like(key))?.add(id);
  const likes = [...lists].map(([name, ids]) => [name, [...ids].slice(-articlesPerKey)]);
  return { writes: { ...Object.fromEntries(likes), [keys.articlesMark]: articles.at(-1)?.id ?? 0 } };
}

/** Stored once a reserved article has reached a destination. */
export const listArticle = ({ id, title, prose }: Article): Commit => ({
  writes: {
    [shelves.articles + padded(id)]: { id, title },
    [keys.prose(id)]: prose,
    [keys.outgoing(id)]: undefined,
  },
});

type Outgoing = { readonly item: number; readonly article: Article };

/** Lists the article that was reserved, unless another destination has had it first. */
export async function listOutgoing(store: Store, id: number): Promise<Commit> {
  const outgoing = await store.get<Outgoing>(keys.outgoing(id));
  return outgoing ? listArticle(outgoing.value.article) : {};
}

const articleKeys = (id: number) => [shelves.articles + padded(id), keys.prose(id)];

const articleOf = ([heading, prose]: readonly (Entry<unknown> | undefined)[]): Article | undefined =>
  heading && prose && { ...(heading.value as Heading), prose: prose.value as string };

export const readArticle = async (store: Store, id: number): Promise<Article | undefined> =>
  articleOf(await store.getMany(articleKeys(id)));

/** A text that may be out there counts as published, whatever has become of its item since. */
export async function readOutOrListed(store: Store, id: number): Promise<Article | undefined> {
  const [reserved, ...listed] = await store.getMany<Outgoing>([keys.outgoing(id), ...articleKeys(id)]);
  if (!reserved) return articleOf(listed);
  const { item, article } = reserved.value;
  const sends = (await store.get<Item>(keys.item(item)))?.value.sends ?? {};
  // A send that has ended since the first read is found by this one.
  return Object.values(sends).some(isInDoubt) ? article : readArticle(store, id);
}

/** Whether any article was ever put in the index. */
export const hasArticles = async (store: Store): Promise<boolean> =>
  (await store.get(keys.articlesMark)) !== undefined;

/** The ids of the few articles that share the most keys with a sketch. */
export async function articlesLike(
  store: Store,
  sketch: readonly string[],
  counts: (id: number) => boolean,
): Promise<number[]> {
  const shared = new Map<number, number>();
  for (const list of await store.getMany<number[]>(sketch.map(keys.like))) {
    for (const id of list?.value ?? []) shared.set(id, (shared.get(id) ?? 0) + 1);
  }
  const timesOf = (id: number) => shared.get(id) ?? 0;
  return [...shared.keys()]
    .filter(counts)
    .sort((a, b) => timesOf(b) - timesOf(a))
    .slice(0, candidates);
}

export async function latestTitles(
  store: Store,
  limit: number,
  except?: number,
  isLater?: (id: number) => boolean,
) {
  if (isLater) {
    const earlier: string[] = [];
    for await (const { value } of scan<Heading>(store, { prefix: shelves.articles, reverse: true }))
      if (value.id !== except && !isLater(value.id)) earlier.push(value.title);
    return { titles: earlier.slice(0, limit), total: earlier.length };
  }
  const latest = await store.list<Heading>({ prefix: shelves.articles, reverse: true, limit });
  const titles = latest.filter(({ value }) => value.id !== except).map(({ value }) => value.title);
  const older = latest.length < limit ? 0 : (await store.count({ prefix: shelves.articles })) - limit;
  return { titles, total: titles.length + older };
}

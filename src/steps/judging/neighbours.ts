// The published articles that are most like a draft.
import type { Finding } from '../../pipeline/finding.ts';
import {
  nearDuplicate,
  type Shingled,
  shingled,
  similarity,
  sketchOf,
} from '../../review/likeness/similarity.ts';
import { proseOf } from '../../review/prose/layers.ts';
import type { Language } from '../../review/rubric.ts';
import { type Article, articlesLike, hasArticles, readOutOrListed } from '../../store/articles.ts';
import type { Store } from '../../store/store.ts';
import type { Subject } from './subject.ts';

interface Neighbours {
  readonly prose: string;
  readonly sketch: readonly string[];
  /** The three most similar, the closest first. */
  readonly nearest: readonly Article[];
  readonly duplicates: readonly Finding[];
}

const duplicateMessages = {
  en: ({ id, title }: Article) => `Nearly the same text is already published: "${title}" (item ${id}).`,
  ja: ({ id, title }: Article) => `ほぼ同じ文章が公開済みです:「${title}」(項目 ${id})。`,
} satisfies Record<Language, (article: Article) => string>;

/** About 250 articles of the usual length. */
const mostLettersKept = 2_000_000;

/** It remembers what it has read. Keep it for one step or one command, and no longer. */
export function openPublished(store: Store) {
  const kept = new Map<number, { article: Article; text: Shingled }>();
  let lettersKept = 0;
  let hasAny: boolean | undefined;

  async function read(id: number) {
    const article = await readOutOrListed(store, id);
    if (!article) return undefined;
    const entry = { article, text: shingled(article.prose) };
    lettersKept += entry.text.letters.length;
    if (lettersKept <= mostLettersKept) kept.set(id, entry);
    return entry;
  }

  async function neighboursOf({ rubric, draft, article: own, isLater }: Subject): Promise<Neighbours> {
    const prose = proseOf(draft);
    const text = shingled(prose);
    const sketch = sketchOf(text);
    const ids = await articlesLike(store, sketch, id => id !== own && !isLater?.(id));
    const ranked = (await Promise.all(ids.map(id => kept.get(id) ?? read(id))))
      .flatMap(other => (other ? [{ article: other.article, score: similarity(text, other.text) }] : []))
      .sort((a, b) => b.score - a.score)
      .slice(0, 3);
    const duplicates = ranked
      .filter(({ score }) => score >= nearDuplicate)
      .map(({ article }) => ({ item: 'duplicate', message: duplicateMessages[rubric.language](article) }));
    return { prose, sketch, nearest: ranked.map(({ article }) => article), duplicates };
  }

  async function isEmpty(): Promise<boolean> {
    hasAny ??= await hasArticles(store);
    return !hasAny;
  }

  return { neighboursOf, isEmpty };
}

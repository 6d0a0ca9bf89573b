// The machine checks: a rubric's own, and the one that needs to know what has been published.
import { agentEnv } from '../claude/agent-env.ts';
import type { Bundle } from '../pipeline/bundle.ts';
import type { Finding } from '../pipeline/finding.ts';
import { type Destination, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import type { Draft } from '../review/draft.ts';
import { proseOf } from '../review/prose.ts';
import type { Rubric } from '../review/rubric.ts';
import { runChecks } from '../review/run-checks.ts';
import { fingerprint, nearDuplicate, similarityTo } from '../review/similarity.ts';
import { type Article, articlesLike } from '../store/articles.ts';

/** A draft under review. */
export interface Subject {
  readonly project: Project;
  readonly rubric: Rubric;
  readonly destinations?: readonly Destination[];
  readonly bundle: Bundle;
  readonly draft: Draft;
  /** The article that it is a version of, and so no duplicate of. */
  readonly article?: number;
  /** For a past draft: whether an article came out only after it was judged. */
  readonly isLater?: (article: number) => boolean;
  /** Present for a SPEC, which is compared with nothing published. */
  readonly spec?: { readonly id: string; readonly background: readonly string[] };
}

export interface Neighbours {
  readonly prose: string;
  readonly sketch: readonly string[];
  /** The three most similar published articles, the closest first. */
  readonly nearest: readonly Article[];
  readonly duplicates: readonly Finding[];
}

const duplicateMessages = {
  en: ({ id, title }: Article) => `Nearly the same text is already published: "${title}" (item ${id}).`,
  ja: ({ id, title }: Article) => `ほぼ同じ文章が公開済みです:「${title}」(項目 ${id})。`,
} satisfies Record<Rubric['language'], (article: Article) => string>;

export async function neighboursOf({
  project,
  rubric,
  draft,
  article,
  isLater,
}: Subject): Promise<Neighbours> {
  const prose = proseOf(draft);
  const sketch = fingerprint(prose);
  const scoreOf = similarityTo(prose);
  const ranked = (await articlesLike(project.store, sketch, article, isLater))
    .map(other => ({ other, score: scoreOf(other.prose) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, 3);
  const duplicates = ranked
    .filter(({ score }) => score >= nearDuplicate)
    .map(({ other }) => ({ item: 'duplicate', message: duplicateMessages[rubric.language](other) }));
  return { prose, sketch, nearest: ranked.map(({ other }) => other), duplicates };
}

export async function examine(subject: Subject, signal?: AbortSignal) {
  const { project, rubric, destinations, bundle, draft, spec } = subject;
  const { root } = project;
  const env = rubric.checks.commands.length > 0 ? agentEnv(project.env, loadConfig(root)) : {};
  const own = await runChecks({ draft, bundle, rubric, destinations, root, env, signal }, spec?.id);
  if (spec) return { findings: own, nearest: [] };
  const { nearest, duplicates } = await neighboursOf(subject);
  return { findings: [...own, ...duplicates], nearest };
}

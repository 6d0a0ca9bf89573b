// Fills a store without running a step: each item is taken through the real state machine, many to a commit.

import { afterDecision } from '../../src/pipeline/decisions.ts';
import type { Finding } from '../../src/pipeline/finding.ts';
import { currentVersion, type Item, newItem } from '../../src/pipeline/item.ts';
import { type Move, noted } from '../../src/pipeline/moves.ts';
import { afterStep, type StepEvent } from '../../src/pipeline/step-events.ts';
import { contentType, loadConfig } from '../../src/project/config.ts';
import type { Project } from '../../src/project/open-project.ts';
import { loadJudge } from '../../src/steps/judging/judge.ts';
import { commitOf } from '../../src/store/items.ts';
import { keys } from '../../src/store/keys.ts';
import type { Commit } from '../../src/store/store.ts';
import { newVersion } from '../../src/store/versions.ts';

export interface Seed {
  readonly title: string;
  readonly stage: 'queued' | 'waiting' | 'published' | 'quarantined' | 'held';
  /** The whole draft. */
  readonly text?: string;
  readonly meta?: string;
  readonly type?: string;
  /** Of a quarantined item. */
  readonly findings?: readonly Finding[];
  /** The draft after each repair of a quarantined item. A repair that is not listed changes nothing. */
  readonly repairs?: readonly string[];
  /** Of a waiting item. */
  readonly kind?: 'publish' | 'review';
  readonly cautions?: readonly string[];
}

const perCommit = 500;
const unsourced = { item: 'sources', message: 'No source for this figure.', quote: 'ten times sooner' };

const english =
  'With a warm cache, builds finish ten times sooner, and nobody waits for a review of the lock file. ';
const japanese =
  'キャッシュが温まっていれば、ビルドは ten times sooner に終わり、誰も依存関係の確認を待たずに済みます。';

const draftOf = (title: string, sentence: string) =>
  `---\ntitle: ${JSON.stringify(title)}\n---\n\n${`## ${title}\n\n${sentence.repeat(4).trim()}\n\n`.repeat(8)}`;

function commitFor(
  project: Project,
  id: number,
  seed: Seed,
  type: string,
  judge: string,
  at: number,
): Commit {
  const {
    title,
    text = draftOf(title, english),
    findings = [unsourced],
    kind = 'publish',
    cautions = [],
  } = seed;
  const name = `draft-${id}.md`;
  const blobs: Record<string, Buffer> = {};
  const versionOf = (draft: string, by: 'submit' | 'repair') => {
    const meta = seed.meta === undefined ? undefined : Buffer.from(seed.meta);
    const { version, writes } = newVersion({ name, draft: Buffer.from(draft), meta, images: [] }, title, by);
    Object.assign(blobs, writes);
    return version;
  };

  const first = versionOf(text, 'submit');
  const source = { path: `drafts/${name}`, content: first.content };
  const item = newItem({ id, type, createdAt: at, article: id, source }, first);
  let move = noted(item, {
    kind: 'submitted',
    actor: project.actor,
    text: `Submitted ${source.path} as ${type}`,
  });
  const take = (next: (item: Item) => Move) => {
    const { item: moved, notes } = next(move.item);
    move = noted(moved, ...move.notes, ...notes.map(note => ({ ...note, version: moved.versions.length })));
  };
  const step = (event: StepEvent) => take(now => afterStep(now, event, at));
  move = noted(item, ...move.notes.map(note => ({ ...note, version: 1 })));

  if (seed.stage === 'held') step({ type: 'blocked', reason: 'The destination cannot be written.' });
  for (let round = 0; seed.stage === 'quarantined' && round < 3; round++) {
    step({ type: 'failed', findings, hasFixer: true, actor: 'critic', costUsd: 0.02 });
    const repaired = seed.repairs?.[round];
    const version = repaired === undefined ? undefined : versionOf(repaired, 'repair');
    if (round < 2)
      step({ type: 'repaired', version, additions: [], dropped: 0, actor: 'fixer', costUsd: 0.03 });
  }
  if (seed.stage === 'waiting' || seed.stage === 'published') {
    const basis = { content: currentVersion(move.item).content, judge };
    const destination = `published/${name}`;
    if (kind === 'publish') step({ type: 'passed', basis, text: 'PASS', actor: 'critic', costUsd: 0.02 });
    step({ type: 'asked', kind, offer: { ...basis, destinations: [destination], cautions } });
    if (seed.stage === 'published') {
      take(now => afterDecision(now, { type: 'approve', request: `${id}-1`, by: 'ann', at: 0 }));
      step({
        type: 'sent',
        destination,
        content: basis.content,
        receipt: { text: `Published to ${destination}` },
      });
      step({ type: 'rested', waits: [] });
    }
  }
  const { writes, events } = commitOf(undefined, move, { at, actor: 'runner' });
  return { writes: { ...writes, ...blobs }, events };
}

/** Adds these items, in order, to a project that is set up. Nothing else may be adding items meanwhile. */
export async function seedItems(project: Project, seeds: readonly Seed[]): Promise<void> {
  const { root, store, now } = project;
  const config = loadConfig(root);
  const judges = new Map(
    Object.values(config.content).map(type => [type.name, loadJudge(root, config, type).hash]),
  );
  const last = (await store.get<number>(keys.lastId))?.value ?? 0;
  for (let from = 0; from < seeds.length; from += perCommit) {
    const commits = seeds.slice(from, from + perCommit).map((seed, at) => {
      const type = contentType(config, seed.type).name;
      const minutesAgo = 10 * (seeds.length - 1 - from - at);
      return commitFor(
        project,
        last + from + at + 1,
        seed,
        type,
        judges.get(type) ?? '',
        now() - minutesAgo * 60_000,
      );
    });
    await store.commit({
      writes: Object.assign(
        { [keys.lastId]: last + from + commits.length },
        ...commits.map(each => each.writes),
      ),
      events: commits.flatMap(each => each.events ?? []),
    });
  }
}

/** A project's history at rest: mostly published, one in ten waiting, one in ten quarantined, a third Japanese. */
export function realisticSeeds(count: number): Seed[] {
  return Array.from({ length: count }, (_, at) => {
    const isJapanese = at % 3 === 0;
    const title = isJapanese
      ? `ビルドを速くする方法 その${at + 1}`
      : `Notes on faster builds, part ${at + 1}`;
    const text = draftOf(title, isJapanese ? japanese : english);
    const stage = (at % 10 === 7 && 'waiting') || (at % 10 === 8 && 'quarantined') || 'published';
    const repairs = [text.replace('ten times', 'about ten times')];
    return { title, stage, text, repairs, meta: 'hypothesis: Readers want shorter builds.\n' };
  });
}

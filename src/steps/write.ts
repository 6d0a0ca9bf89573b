import { resolve } from 'node:path';
import { runWriter, type Written } from '../agents/writer.ts';
import { afterDecision, canDecide } from '../pipeline/decisions.ts';
import { currentVersion, type Item, isOut } from '../pipeline/item.ts';
import { noted } from '../pipeline/moves.ts';
import type { StepEvent } from '../pipeline/step-events.ts';
import type { ContentType } from '../project/config.ts';
import { stampOf } from '../project/open-project.ts';
import { parseDraft } from '../review/draft.ts';
import { fingerprint } from '../review/likeness/similarity.ts';
import { proseOf } from '../review/prose/layers.ts';
import { findImages } from '../review/read-bundle.ts';
import { latestTitles } from '../store/articles.ts';
import { combine, unchanged } from '../store/commits.ts';
import { commitOf } from '../store/items.ts';
import { keys, padded, shelves } from '../store/keys.ts';
import type { Commit, Entry } from '../store/store.ts';
import { type NewVersion, newVersion, readBlob } from '../store/versions.ts';
import { decode } from '../text/decode.ts';
import { splitFrontMatter } from '../text/front-matter.ts';
import { dayIn } from '../text/local-time.ts';
import { readRequired } from '../text/read-file.ts';
import { acceptedSkill } from './constitution/accepted-skill.ts';
import { ifAccepted } from './constitution/if-accepted.ts';
import { unpublishedTwin } from './intake/unpublished-twin.ts';
import type { Job } from './job.ts';
import { requireUnkilled } from './obey-kill.ts';
import { launchFor } from './paid-launch.ts';
import { recordAfresh } from './record-afresh.ts';
import { withOwnSlug } from './write-address.ts';
import { freeName, namesInDestinations } from './write-name.ts';

const titlesShown = 300;

export const noWriter = 'With "agent: none" there is no writer. Set "agent: claude" in pipeline.yaml.';

export function skillPathOf({ name, skill }: ContentType): string {
  const preset = name.toLowerCase() === 'post' ? 'write-post' : 'write-blog';
  return `.claude/skills/${skill ?? preset}/SKILL.md`;
}

function checksOf({ project: { root }, accepted, type: { rubric } }: Job): string {
  const bytes = ifAccepted(root, accepted, () => readRequired(resolve(root, rubric), { label: rubric }));
  return splitFrontMatter(decode(bytes, rubric), rubric).source;
}

/** The twin keeps its name, its source and its count of repairs. */
function joining({ project, item }: Job, twin: Entry<Item>, { version }: NewVersion): Commit {
  const { name, content } = currentVersion(twin.value);
  if (version.content === content) return unchanged(twin.key, twin);
  const path = `the writer of item ${item.id}`;
  const resubmit = { type: 'resubmit', version: { ...version, name }, path, byAgent: true } as const;
  const move = afterDecision(twin.value, resubmit);
  return commitOf(twin, noted({ ...move.item, source: twin.value.source }, ...move.notes), stampOf(project));
}

/** A new draft never becomes a version of something that is published. */
const canJoin = ({ item }: Job, twin: Item) =>
  twin.type === item.type && !isOut(twin) && canDecide(twin, 'resubmit');

async function keep(job: Job, written: Written, topic: string, today: string, costUsd: number) {
  const { store, root } = job.project;
  const draft = parseDraft({ ...written, name: 'draft.md' });
  const prose = proseOf(draft);
  const images = findImages(draft, resolve(root, draft.name), root);
  const present = await namesInDestinations(job);
  return recordAfresh(job, async () => {
    // Two writers that end together take turns, so that the second sees the first one's name and text.
    const mark = await store.get(keys.writtenMark);
    const name = await freeName(job, draft, topic, today, present);
    const bytes = withOwnSlug(draft, name) ?? written.draft;
    const made = newVersion({ ...written, draft: bytes, name, images }, draft.title, 'write');
    const found = await unpublishedTwin(store, prose);
    const twin = found && canJoin(job, found.value) ? found : undefined;
    const { id } = twin?.value ?? job.item;
    const event: StepEvent = twin
      ? { type: 'joined', twin: id, costUsd }
      : { type: 'written', version: made.version, costUsd };
    const sketch = { [shelves.sketches + padded(id)]: { id, sketch: fingerprint(prose) } };
    const also = combine(unchanged(keys.writtenMark, mark), twin ? joining(job, twin, made) : {}, {
      writes: {
        ...made.writes,
        ...sketch,
        ...(!twin && { [keys.named(job.item.type, name)]: id }),
        [keys.writtenMark]: id,
      },
    });
    return { event, also };
  });
}

/** Turns an item's topic into its first draft. */
export async function write(job: Job): Promise<unknown> {
  const { project, config, item } = job;
  const { root, store } = project;
  if (config.agent === 'none') return job.record([{ type: 'blocked', reason: noWriter }]);
  const { facts, rubric } = job.judge;
  const topic = (await readBlob(store, currentVersion(item).draft)).toString();
  const today = dayIn(config.timezone, project.now());
  const task = {
    root,
    itemId: item.id,
    topic,
    today,
    facts,
    rubric,
    checks: checksOf(job),
    skill: acceptedSkill(job, skillPathOf(job.type), `write:${item.type}`),
    published: (await latestTitles(store, titlesShown)).titles,
  };
  const bytes = topic.length + facts.length + rubric.body.length;
  const { value, costUsd } = await launchFor(job, { role: 'writer', bytes }, options =>
    runWriter(task, options),
  );
  requireUnkilled(project);
  return keep(job, value, topic, today, costUsd);
}

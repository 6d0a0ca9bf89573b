// What stands between a draft that has passed and its destinations.
import { currentVersion, type Item, type Offer, type Request } from '../../pipeline/item.ts';
import { cautionsOf, covers, unwaived } from '../../pipeline/standing.ts';
import type { StepEvent } from '../../pipeline/step-events.ts';
import { readTier } from '../../project/read-tier.ts';
import type { Plan } from '../../publish/plan.ts';
import { isMostlyNew } from '../../review/likeness/similarity.ts';
import { proseOf } from '../../review/prose/layers.ts';
import { type Article, noNewArticles, readArticle, reserveArticle } from '../../store/articles.ts';
import { combine } from '../../store/commits.ts';
import type { Commit } from '../../store/store.ts';
import type { Job } from '../job.ts';
import { openPublished } from '../judging/neighbours.ts';
import type { Subject } from '../judging/subject.ts';
import { addressCautions } from '../write-address.ts';
import { type Leg, legsOf } from './leg.ts';
import { stalenessOf } from './staleness.ts';

export type Case = Pick<Job, 'project' | 'type' | 'item' | 'judge'>;

export const legsFor = ({ project, type, item }: Case, { bundle }: Pick<Subject, 'bundle'>): Promise<Leg[]> =>
  legsOf({ project, article: item.article, bundle, isRevision: item.article !== item.id }, type, item);

/** The published article that this draft revises with mostly new text. */
async function rewrittenBy({ project, item }: Case, { draft }: Subject): Promise<Article | undefined> {
  const published = await readArticle(project.store, item.article);
  return published && isMostlyNew(published.prose, proseOf(draft)) ? published : undefined;
}

const neverPosted = ({ id }: Item, { title }: Article) =>
  `It revises "${title}" with mostly new text, and a revision is not posted. To post it as new, run "moai discard ${id}", then submit a copy under another name.`;

function offerOf(
  { item, judge }: Case,
  { draft }: Subject,
  plans: readonly Plan[],
  rewritten?: Article,
): Offer {
  const basis = { content: currentVersion(item).content, judge: judge.hash };
  const cautions = [
    ...cautionsOf(item, basis),
    ...(rewritten ? [`It revises "${rewritten.title}" with mostly new text.`] : []),
    ...addressCautions(item, draft),
    ...plans.flatMap(plan => plan.cautions),
  ];
  const texts = plans.flatMap(({ destination, text }) => (text === undefined ? [] : [[destination, text]]));
  const destinations = plans.map(plan => plan.destination);
  return { ...basis, destinations, cautions, ...(texts.length > 0 && { texts: Object.fromEntries(texts) }) };
}

/** The event that stops the item short of its destinations, or nothing if it may be sent now. */
export async function obstacleTo(
  job: Case,
  subject: Subject,
  legs: readonly Leg[],
  kind: Request['kind'] = 'publish',
): Promise<StepEvent | undefined> {
  const rewritten = await rewrittenBy(job, subject);
  if (legs.length === 0 && rewritten && job.type.publish.length > 0)
    return { type: 'blocked', reason: neverPosted(job.item, rewritten) };
  if (legs.length === 0 && kind === 'publish') return undefined;
  const reason = legs.find(({ plan, send }) => plan.refusal && send?.state !== 'sent')?.plan.refusal;
  if (reason) return { type: 'blocked', reason };
  const { project, type, item } = job;
  const offer = offerOf(
    job,
    subject,
    legs.map(leg => leg.plan),
    rewritten,
  );
  if (covers(item.approval, offer)) return undefined;
  const needsPerson =
    kind === 'review' ||
    type.approval === 'always' ||
    offer.cautions.length > 0 ||
    readTier(project.root, project.env).surfaces.commitGate === 'on';
  return needsPerson ? { type: 'asked', kind, offer } : undefined;
}

/** The event that turns an item back. */
export interface Stop {
  readonly event: StepEvent;
  readonly also?: Commit;
}

/** `reserved` is stored with the intent, and fails if anything else has been published since this check. */
export type Clearance = Stop | { readonly reserved: Commit };

/** Checks again, at the moment of sending, all that the PASS and the approval named. */
export async function clearanceOf(job: Case, subject: Subject, legs: readonly Leg[]): Promise<Clearance> {
  const { project, item, judge } = job;
  const stale = stalenessOf(project, item, item.pass, judge);
  if (stale) return stale;

  const quiet = await noNewArticles(project.store);
  const { prose, sketch, duplicates } = await openPublished(project.store).neighboursOf(subject);
  if (unwaived(item, duplicates).length > 0)
    return { event: { type: 'voided', why: 'Nearly the same text was published after the review.' } };

  const event = await obstacleTo(job, subject, legs);
  if (event) return { event };
  const article = { id: item.article, title: currentVersion(item).title, prose };
  return { reserved: combine(quiet, await reserveArticle(project.store, item.id, article, sketch)) };
}

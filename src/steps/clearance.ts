// What stands between a draft that has passed and its destinations.
import { currentVersion, type Offer, type Request } from '../pipeline/item.ts';
import { cautionsOf, covers } from '../pipeline/standing.ts';
import type { StepEvent } from '../pipeline/step-events.ts';
import { readTier } from '../project/read-tier.ts';
import { kindOf } from '../publish/destinations.ts';
import type { Plan } from '../publish/plan.ts';
import { proseOf } from '../review/prose.ts';
import { isMostlyNew } from '../review/similarity.ts';
import { readArticle } from '../store/articles.ts';
import type { Subject } from './examine.ts';
import type { Job } from './job.ts';

export const plansOf = ({ project, type, item }: Job, { bundle }: Subject): Promise<Plan[]> =>
  Promise.all(
    type.publish.map(destination =>
      kindOf(destination).plan({ project, article: item.article, bundle }, destination),
    ),
  );

async function offerOf(
  { project, item, judge }: Job,
  { draft }: Subject,
  plans: readonly Plan[],
): Promise<Offer> {
  const basis = { content: currentVersion(item).content, judge: judge.hash };
  const published = await readArticle(project.store, item.article);
  const rewritten = published && isMostlyNew(published.prose, proseOf(draft));
  const cautions = [
    ...cautionsOf(item, basis),
    ...(rewritten ? [`It revises "${published.title}" with mostly new text.`] : []),
    ...plans.flatMap(plan => plan.cautions),
  ];
  return { ...basis, destinations: plans.map(plan => plan.destination), cautions };
}

/** The event that stops the item short of its destinations, or nothing if it may be sent now. */
export async function obstacleTo(
  job: Job,
  subject: Subject,
  plans: readonly Plan[],
  kind: Request['kind'] = 'publish',
): Promise<StepEvent | undefined> {
  const reason = plans.find(plan => plan.refusal)?.refusal;
  if (reason) return { type: 'blocked', reason };
  const { project, type, item } = job;
  const offer = await offerOf(job, subject, plans);
  if (covers(item.approval, offer)) return undefined;
  const needsPerson =
    kind === 'review' ||
    type.approval === 'always' ||
    offer.cautions.length > 0 ||
    readTier(project.root, project.env).surfaces.commitGate === 'on';
  return needsPerson ? { type: 'asked', kind, offer } : undefined;
}

import { currentVersion } from '../pipeline/item.ts';
import { unwaived } from '../pipeline/standing.ts';
import type { Plan } from '../publish/plan.ts';
import { proseOf } from '../review/prose.ts';
import { type Article, listArticle, noNewArticles, reserveArticle } from '../store/articles.ts';
import { combine } from '../store/commits.ts';
import { padded, shelves } from '../store/keys.ts';
import { obstacleTo, plansOf } from './clearance.ts';
import { neighboursOf } from './examine.ts';
import type { Job } from './job.ts';
import { requireUnkilled } from './obey-kill.ts';
import { stalenessOf } from './staleness.ts';
import { subjectOf } from './subject.ts';

const finishing = ({ item }: Job) => ({ writes: { [shelves.sketches + padded(item.id)]: undefined } });

const intentOf = ({ item }: Job) => ({
  key: currentVersion(item).content.slice(0, 32),
  at: item.createdAt,
  data: undefined,
});

async function send(job: Job, plan: Plan, article: Article, last: boolean) {
  requireUnkilled(job.project);
  const outcome = await plan.send(intentOf(job), job.signal, async () => requireUnkilled(job.project));
  if (outcome.is !== 'sent') throw new Error(outcome.why);
  const done = outcome.also ?? {};
  const finished = last ? finishing(job) : {};
  return job.record(
    [{ type: 'sent', destination: plan.destination, last }],
    combine(done, listArticle(article), finished),
  );
}

/** Sends to the next destination, after checking again all that the PASS and the approval named. */
export async function publish(job: Job): Promise<unknown> {
  const { project, item, judge } = job;
  const { content, title } = currentVersion(item);
  const subject = await subjectOf(job);
  const plans = await plansOf(job, subject);
  const stateOf = ({ destination }: Plan) =>
    item.sends[destination]?.content === content ? item.sends[destination].state : undefined;
  const unsent = plans.filter(plan => stateOf(plan) !== 'sent');
  const plan = unsent[0] ?? plans[0];
  if (!plan) throw new Error('A content type has at least one destination.');
  // The destinations that were still due have since been taken out of the configuration.
  if (unsent.length === 0)
    return job.record([{ type: 'sent', destination: plan.destination, last: true }], finishing(job));
  const last = unsent.length === 1;
  const article = { id: item.article, title, prose: proseOf(subject.draft) };
  if (stateOf(plan) && (await plan.lookUp(intentOf(job), job.signal)).is === 'sent')
    return send(job, plan, article, last);

  const stale = stalenessOf(project.root, item, item.pass, judge);
  if (stale) return job.record([stale.event], stale.also);

  const quiet = await noNewArticles(project.store);
  const { sketch, duplicates } = await neighboursOf(subject);
  if (unwaived(item, duplicates).length > 0) {
    return job.record([{ type: 'voided', why: 'Nearly the same text was published after the review.' }]);
  }

  const obstacle = await obstacleTo(job, subject, plans);
  if (obstacle) return job.record([obstacle]);

  const reserved = await reserveArticle(project.store, item.id, article, sketch);
  const intent = combine(quiet, reserved, plan.claims ?? {});
  requireUnkilled(project);
  if (!(await job.record([{ type: 'sending', destination: plan.destination }], intent))) return undefined;
  return send(job, plan, article, last);
}

import { currentVersion } from '../pipeline/item.ts';
import { unwaived } from '../pipeline/standing.ts';
import type { Plan } from '../publish/plan.ts';
import { addArticle, noNewArticles } from '../store/articles.ts';
import { combine } from '../store/commits.ts';
import { padded, shelves } from '../store/keys.ts';
import { obstacleTo, plansOf } from './clearance.ts';
import { neighboursOf } from './examine.ts';
import type { Job } from './job.ts';
import { stalenessOf } from './staleness.ts';
import { subjectOf } from './subject.ts';

async function send(job: Job, plan: Plan, last: boolean) {
  const done = await plan.send();
  const finished = last ? { writes: { [shelves.sketches + padded(job.item.id)]: undefined } } : {};
  return job.record([{ type: 'sent', destination: plan.destination, last }], combine(done, finished));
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
  const last = unsent.length <= 1;
  if (stateOf(plan) && plan.landed) return send(job, plan, last);

  const stale = stalenessOf(project.root, item, item.pass, judge);
  if (stale) return job.record([stale.event], stale.also);

  const quiet = await noNewArticles(project.store);
  const { prose, sketch, duplicates } = await neighboursOf(subject);
  if (unwaived(item, duplicates).length > 0) {
    return job.record([{ type: 'voided', why: 'Nearly the same text was published after the review.' }]);
  }

  const obstacle = await obstacleTo(job, subject, plans);
  if (obstacle) return job.record([obstacle]);

  const listed = await addArticle(project.store, { id: item.article, title, prose }, sketch);
  const intent = combine(quiet, listed, plan.intent);
  if (!(await job.record([{ type: 'sending', destination: plan.destination }], intent))) return undefined;
  return send(job, plan, last);
}

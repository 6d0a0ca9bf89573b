// What a runner would send, where and when. It reads, and does nothing else.
import { MoaiError } from '../errors.ts';
import { type Item, isUnwritten, type Stage } from '../pipeline/item.ts';
import type { Row } from '../pipeline/row.ts';
import { isInDoubt } from '../pipeline/send.ts';
import { troubleAt } from '../pipeline/send-events.ts';
import { specType } from '../pipeline/spec.ts';
import { type Config, contentType, loadConfig } from '../project/config.ts';
import { killSwitch } from '../project/kill-switch.ts';
import type { Project } from '../project/open-project.ts';
import { missingFor } from '../publish/credentials.ts';
import { acceptedJudge } from '../steps/accepted-judge.ts';
import { clearanceOf, legsFor } from '../steps/clearance.ts';
import type { Judge } from '../steps/judge.ts';
import type { Leg } from '../steps/leg.ts';
import { subjectOf } from '../steps/subject.ts';
import { openTimetable } from '../steps/timetable.ts';
import { scan } from '../store/commits.ts';
import { readAccepted } from '../store/constitution.ts';
import { readItem } from '../store/items.ts';
import { shelves } from '../store/keys.ts';

export interface Forecast {
  readonly item: number;
  readonly title: string;
  readonly destination?: string;
  /** The exact text, where that is not the draft. */
  readonly text?: string;
  /** The earliest time. Absent where it would not be sent. */
  readonly at?: number;
  /** What must happen first, or why it would not be sent. */
  readonly note?: string;
}

/** In the order in which they would reach the line, with what each still needs. */
const stages: readonly (readonly [Stage, string?])[] = [
  ['publishing'],
  ['scheduled'],
  ['waiting', 'If it is approved.'],
  ['repairing', 'If it passes review.'],
  ['reviewing', 'If it passes review.'],
  ['writing', 'If it passes review.'],
  ['queued', 'If it passes review.'],
];

function hindranceTo({ root, env }: Project, { options, plan, send }: Leg): string | undefined {
  const missing = missingFor(options, env);
  if (missing.length > 0) return `Not set: ${missing.join(', ')}`;
  if (isInDoubt(send) || send?.state === 'refused')
    return troubleAt(plan.destination, send) ?? 'An earlier send is looked up first.';
  return plan.refusal ?? killSwitch(root, env)?.reason;
}

/** A topic is not what goes out, and its draft has no name yet. */
const ofTopic = (leg: Leg): Leg => ({
  ...leg,
  plan: { ...leg.plan, destination: leg.channel, text: undefined, refusal: undefined },
});

async function survey(project: Project, config: Config, judge: Judge, item: Item, needs: string | undefined) {
  const job = { project, item, judge, type: contentType(config, item.type) };
  const subject = await subjectOf(job);
  const legs = await legsFor(job, subject);
  const due = legs.filter(leg => leg.send?.state !== 'sent');
  if (isUnwritten(item)) return { due: due.map(ofTopic), note: 'If it is written and passes review.' };
  const clearance = needs ? undefined : await clearanceOf(job, subject, legs);
  if (!clearance || !('event' in clearance)) return { due, note: needs };
  const { event } = clearance;
  if (event.type === 'blocked') return { due, note: event.reason, isBlocked: true };
  return { due, note: event.type === 'asked' ? 'If it is approved.' : 'If it passes a new review.' };
}

export async function dryRun(project: Project): Promise<Forecast[]> {
  const config = loadConfig(project.root);
  const place = openTimetable(project, config, project.now());
  const accepted = await readAccepted(project.store);
  const judges = new Map<string, Judge>();
  const forecasts: Forecast[] = [];
  for (const [stage, needs] of stages) {
    for await (const { value: row } of scan<Row>(project.store, { prefix: shelves.stage(stage) })) {
      if (row.type === specType) continue;
      const about = { item: row.id, title: row.title };
      try {
        const judge = judges.get(row.type) ?? acceptedJudge(project.root, accepted, row.type);
        judges.set(row.type, judge);
        const { due, note, isBlocked } = await survey(
          project,
          config,
          judge,
          (await readItem(project.store, row.id)).value,
          needs,
        );
        if (due.length === 0) forecasts.push({ ...about, note: 'Nothing is left to send.' });
        for (const leg of due) {
          const { destination, text } = leg.plan;
          const hindrance = hindranceTo(project, leg) ?? (isBlocked ? note : undefined);
          const wait = row.waits?.find(each => each.destination === destination) ?? {
            destination,
            channel: leg.channel,
          };
          const at = hindrance ? undefined : await place(row.type, wait);
          forecasts.push({ ...about, destination, text, at, note: hindrance ?? note });
        }
      } catch (error) {
        if (!(error instanceof MoaiError)) throw error;
        forecasts.push({ ...about, note: error.message });
      }
    }
  }
  return forecasts;
}

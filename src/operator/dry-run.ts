// What a runner would send, where and when. It reads, and does nothing else.
import { MoaiError } from '../errors.ts';
import { currentVersion, isUnwritten, type Stage } from '../pipeline/item.ts';
import type { Row } from '../pipeline/row.ts';
import { isInDoubt } from '../pipeline/send.ts';
import { troubleAt } from '../pipeline/send-events.ts';
import { specType } from '../pipeline/spec.ts';
import { type Config, contentType, loadConfig } from '../project/config.ts';
import { killSwitch } from '../project/kill-switch.ts';
import type { Project } from '../project/open-project.ts';
import { missingFor } from '../publish/credentials.ts';
import { acceptedJudge } from '../steps/judging/accepted-judge.ts';
import type { Judge } from '../steps/judging/judge.ts';
import { subjectOf } from '../steps/judging/subject.ts';
import { type Case, clearanceOf, legsFor } from '../steps/sending/clearance.ts';
import type { Leg } from '../steps/sending/leg.ts';
import { openTimetable } from '../steps/sending/timetable.ts';
import { withBatchedReads } from '../store/batch.ts';
import { pagesOf } from '../store/commits.ts';
import { type Accepted, readAccepted } from '../store/constitution.ts';
import { readItem } from '../store/items.ts';
import { shelves } from '../store/keys.ts';
import { readVersion } from '../store/versions.ts';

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

function hindranceTo({ env }: Project, { options, plan, send }: Leg): string | undefined {
  const missing = missingFor(options, env);
  if (missing.length > 0) return `Not set: ${missing.join(', ')}`;
  if (isInDoubt(send) || send?.state === 'refused')
    return troubleAt(plan.destination, send) ?? 'An earlier send is looked up first.';
  return plan.refusal;
}

/** A topic is not what goes out, and its draft has no name yet. */
const ofTopic = (leg: Leg): Leg => ({
  ...leg,
  plan: { ...leg.plan, destination: leg.channel, text: undefined, refusal: undefined },
});

interface Prospect {
  /** The destinations that it has yet to reach. */
  readonly due: readonly Leg[];
  readonly note?: string;
  readonly isBlocked?: boolean;
}

async function prospectOf(job: Case, needs: string | undefined): Promise<Prospect> {
  const { project, item } = job;
  const legs = await legsFor(job, { bundle: await readVersion(project.store, currentVersion(item)) });
  const due = legs.filter(leg => leg.send?.state !== 'sent');
  if (isUnwritten(item)) return { due: due.map(ofTopic), note: 'If it is written and passes review.' };
  const clearance = needs ? undefined : await clearanceOf(job, await subjectOf(job), legs);
  if (!clearance || !('event' in clearance)) return { due, note: needs };
  const { event } = clearance;
  if (event.type === 'blocked') return { due, note: event.reason, isBlocked: true };
  return { due, note: event.type === 'asked' ? 'If it is approved.' : 'If it passes a new review.' };
}

/** Returns a function that looks into one item. Each type's files are read once, also where they have a fault. */
function prospector(project: Project, config: Config, accepted: Accepted | undefined) {
  const judges = new Map<string, Promise<Judge>>();
  const load = async (type: string) => acceptedJudge(project.root, accepted, type);
  return async ({ id, type }: Row, needs: string | undefined): Promise<Prospect> => {
    const judge = judges.get(type) ?? load(type);
    judges.set(type, judge);
    try {
      const rules = { judge: await judge, type: contentType(config, type) };
      return await prospectOf({ project, ...rules, item: (await readItem(project.store, id)).value }, needs);
    } catch (error) {
      if (!(error instanceof MoaiError)) throw error;
      return { due: [], note: error.message, isBlocked: true };
    }
  };
}

/** So many items are looked into at once, and share their reads of the store. */
const pageSize = 32;

export async function dryRun(opened: Project): Promise<Forecast[]> {
  const project = { ...opened, store: withBatchedReads(opened.store) };
  const { root, env, store } = project;
  const config = loadConfig(root);
  const place = openTimetable(project, config, project.now());
  const lookInto = prospector(project, config, await readAccepted(store));
  const killed = killSwitch(root, env)?.reason;
  const forecasts: Forecast[] = [];

  async function forecast(row: Row, { due, note, isBlocked }: Prospect) {
    const about = { item: row.id, title: row.title };
    if (due.length === 0) forecasts.push({ ...about, note: isBlocked ? note : 'Nothing is left to send.' });
    for (const leg of due) {
      const { destination, text } = leg.plan;
      const hindrance = hindranceTo(project, leg) ?? killed ?? (isBlocked ? note : undefined);
      const wait = row.waits?.find(each => each.destination === destination);
      const at = hindrance ? undefined : await place(row.type, wait ?? { destination, channel: leg.channel });
      forecasts.push({ ...about, destination, text, at, note: hindrance ?? note });
    }
  }

  for (const [stage, needs] of stages) {
    for await (const page of pagesOf<Row>(store, { prefix: shelves.stage(stage) }, pageSize)) {
      const rows = page.map(entry => entry.value).filter(row => row.type !== specType);
      const prospects = await Promise.all(rows.map(async row => [row, await lookInto(row, needs)] as const));
      for (const [row, prospect] of prospects) await forecast(row, prospect);
    }
  }
  return forecasts;
}

import { type Item, isUnwritten, type Stage } from './item.ts';

export type Step = 'write' | 'plan' | 'review' | 'repair' | 'publish' | 'run' | 'sync';

/** The step that is due at each stage. Without one, only a person moves the item. */
export const nextStep: Readonly<Record<Stage, Step | undefined>> = {
  planning: 'plan',
  queued: 'review',
  writing: 'write',
  reviewing: 'review',
  repairing: 'repair',
  waiting: undefined,
  scheduled: 'publish',
  publishing: 'publish',
  published: undefined,
  running: 'run',
  syncing: 'sync',
  done: undefined,
  quarantined: undefined,
  held: undefined,
  discarded: undefined,
};

/** A topic is written before anything else is done with it. */
export const stepOf = (item: Item): Step | undefined =>
  nextStep[item.stage] && isUnwritten(item) ? 'write' : nextStep[item.stage];

export type Lane = 'agents' | 'sending';

/** Sending has a lane of its own, so an approved item never waits behind a slow review. */
const lanes: Readonly<Record<Step, Lane>> = {
  write: 'agents',
  plan: 'agents',
  run: 'agents',
  sync: 'agents',
  review: 'agents',
  repair: 'agents',
  publish: 'sending',
};

export function laneOf(stage: Stage): Lane | undefined {
  const step = nextStep[stage];
  return step && lanes[step];
}

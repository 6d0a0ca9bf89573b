import { scan } from './commits.ts';
import type { Loop } from './gate-loops.ts';
import { shelves } from './keys.ts';
import type { Entry, Store } from './store.ts';

export interface Condition {
  readonly command: string;
  readonly exits: number;
}

/** With neither, the whole project. */
export interface GoalScope {
  /** The id of a SPEC's item. */
  readonly spec?: number;
  readonly session?: string;
}

export interface Goal extends GoalScope, Loop {
  /** The scope as a person would name it. */
  readonly name: string;
  readonly conditions: readonly Condition[];
  readonly maxTurns: number;
  readonly armedAt: number;
  readonly status: 'armed' | 'met' | 'not met';
  /** Why it was given up. */
  readonly reason?: string;
  /** The SPEC whose run gave it up. */
  readonly givenUpBy?: number;
  /** What failed when it was last tried. */
  readonly failures?: string;
}

/** A scope has one goal. This names it in the store and on disk. */
export function goalId({ spec, session }: GoalScope): string {
  if (session !== undefined) return `session-${session}`;
  return spec === undefined ? 'project' : `spec-${spec}`;
}

export const goalKey = (scope: GoalScope): string => shelves.goals + goalId(scope);

export async function readGoals(store: Store): Promise<Entry<Goal>[]> {
  const goals: Entry<Goal>[] = [];
  for await (const entry of scan<Goal>(store, { prefix: shelves.goals })) goals.push(entry);
  return goals;
}

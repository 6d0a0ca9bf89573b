import { badInput } from '../errors.ts';
import { afterDecision, type Decision } from '../pipeline/decisions.ts';
import type { Item } from '../pipeline/item.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { moveItem } from '../store/items.ts';
import type { Commit } from '../store/store.ts';

/** An item, and with `turn`, the state of it that the person was looking at. */
export interface Target {
  readonly id: number;
  readonly turn?: number;
}

export const decide = (
  project: Project,
  { id, turn }: Target,
  decision: Decision,
  also?: Pick<Commit, 'writes'>,
) =>
  moveItem(
    project.store,
    id,
    stampOf(project),
    item => {
      if (turn !== undefined && item.turn !== turn) {
        throw badInput(
          `Item ${id} has changed since you saw it, and is now ${item.stage}. Look at it again.`,
        );
      }
      return afterDecision(item, decision);
    },
    also,
  );

export const requeue = (project: Project, target: Target): Promise<Item> =>
  decide(project, target, { type: 'requeue' });

export const quarantine = (project: Project, target: Target, note?: string): Promise<Item> =>
  decide(project, target, { type: 'quarantine', note: note?.trim() });

export const discard = (project: Project, target: Target): Promise<Item> =>
  decide(project, target, { type: 'discard' });

export const undoDiscard = (project: Project, target: Target): Promise<Item> =>
  decide(project, target, { type: 'restore' });

/** Waives one finding, counted from 1, or all of them. */
export async function override(
  project: Project,
  target: Target,
  note: string,
  finding?: number,
): Promise<Item> {
  if (note.trim() === '') throw badInput('An override needs a note that says why. It goes into the log.');
  return decide(project, target, { type: 'override', note: note.trim(), finding });
}

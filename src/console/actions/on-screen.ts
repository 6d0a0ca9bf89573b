import { currentVersion, type Item } from '../../pipeline/item.ts';
import type { Project } from '../../project/open-project.ts';
import { harmlessLine } from '../../text/harmless.ts';
import { cut } from '../../text/width.ts';
import { start } from '../draw/document.ts';
import { layoutOf } from '../layout.ts';
import { type Action, type Controls, type State, selectedRow } from '../state.ts';

/** The item that the screen is about. A line of the log only mentions one, until it is opened. */
export function itemOnScreen(state: State): Item | undefined {
  if (state.help || (layoutOf(state).list && selectedRow(state)?.event)) return undefined;
  return state.data?.subject?.item;
}

/** An action on the item as it is on screen now, however long its prompt then stays open. */
export const onItem =
  (run: (controls: Controls, project: Project, item: Item) => void | Promise<void>): Action =>
  controls => {
    const state = controls.state();
    const item = itemOnScreen(state);
    return state.data && item ? run(controls, state.data.project, item) : undefined;
  };

export const titleOf = (item: Item): string => `"${cut(harmlessLine(currentVersion(item).title), 48)}"`;

export const named = (item: Item): string => `item ${item.id}, ${titleOf(item)}`;

/** Says what was done, and goes back to the list, where the next thing waits. */
export const done = ({ set }: Controls, text: string): void =>
  set({ message: { text, tone: 'good' }, opened: undefined, scroll: start });

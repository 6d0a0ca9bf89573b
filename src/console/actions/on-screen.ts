import { inConsole } from '../../operator/next-steps.ts';
import { type Item, titleOf } from '../../pipeline/item.ts';
import type { Project } from '../../project/open-project.ts';
import { harmlessLine } from '../../text/harmless.ts';
import { cut } from '../../text/width.ts';
import { start } from '../draw/document.ts';
import { layoutOf } from '../layout.ts';
import { type Action, type Controls, type Data, type State, selectedRow } from '../state.ts';

/** The item that the screen is about. A line of the log only mentions one, until it is opened. */
export function itemOnScreen(state: State): Item | undefined {
  if (state.sheet || (layoutOf(state).list && selectedRow(state)?.event)) return undefined;
  return state.data?.subject?.item;
}

export const onProject =
  (run: (controls: Controls, data: Data) => void | Promise<void>): Action =>
  controls => {
    const { data } = controls.state();
    return data && run(controls, data);
  };

/** An action on the item as it is on screen now, however long its prompt then stays open. */
export const onItem =
  (run: (controls: Controls, project: Project, item: Item) => void | Promise<void>): Action =>
  controls => {
    const state = controls.state();
    const item = itemOnScreen(state);
    return state.data && item ? run(controls, state.data.project, item) : undefined;
  };

export const quoted = (title: string): string => `"${cut(harmlessLine(title), 48)}"`;

export const named = (item: Item): string => `item ${item.id}, ${quoted(titleOf(item))}`;

/** Says what was done, and goes back to the list, where the next thing waits. */
export function done({ set }: Controls, text: string, warning?: string): void {
  const message: State['message'] = warning
    ? { text: `${text} ${inConsole(warning)}`, tone: 'bad' }
    : { text, tone: 'good' };
  set({ message, opened: undefined, scroll: start });
}

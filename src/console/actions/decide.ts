// Acting on an item. Each passes on the item's turn as it was on screen, and is refused if it has moved since.
import * as operator from '../../operator/decide.ts';
import { canDecide, type Decision } from '../../pipeline/decisions.ts';
import type { Item } from '../../pipeline/item.ts';
import type { Project } from '../../project/open-project.ts';
import { plural } from '../../text/plural.ts';
import { fieldOf } from '../input/edit-field.ts';
import type { Action, Controls, State } from '../state.ts';
import { done, itemOnScreen, named, onItem } from './on-screen.ts';

export const can = (type: Decision['type']) => (state: State) => {
  const item = itemOnScreen(state);
  return item !== undefined && canDecide(item, type);
};

export const hasMetadata = (state: State): boolean => can('edit')(state) && !itemOnScreen(state)?.spec;

const report = (controls: Controls, verb: string, item: Item) =>
  done(controls, `${verb} ${named(item)}. It is now ${item.stage}.`);

export const requeue = onItem(async (controls, project, item) =>
  report(controls, 'Requeued', await operator.requeue(project, item)),
);

export const discard = onItem((controls, project, item) => {
  const onYes = async () => {
    controls.set({ lastDiscarded: await operator.discard(project, item) });
    done(controls, `Discarded ${named(item)}. Press u to undo.`);
  };
  controls.set({ prompt: { kind: 'confirm', question: `Discard ${named(item)}?`, onYes } });
});

function toRestore(state: State): Item | undefined {
  if (state.sheet || !state.data) return undefined;
  return can('restore')(state) ? itemOnScreen(state) : state.lastDiscarded;
}

export const canUndo = (state: State) => toRestore(state) !== undefined;

export const undoDiscard: Action = async controls => {
  const state = controls.state();
  const item = toRestore(state);
  if (!item || !state.data) return;
  controls.set({ lastDiscarded: undefined });
  report(controls, 'Brought back', await operator.undoDiscard(state.data.project, item));
};

export const quarantine = onItem((controls, project, item) => {
  const onEnter = async (note: string) => {
    await operator.quarantine(project, item, note);
    done(controls, `Quarantined ${named(item)}.`);
  };
  const question = `Quarantine ${named(item)}. Why? The note may be empty.`;
  controls.set({ prompt: { kind: 'ask', question, verb: 'quarantine', field: fieldOf(), onEnter } });
});

function askToWaive(controls: Controls, project: Project, item: Item, finding?: number) {
  const what = finding ? `finding ${finding}` : plural(item.findings.length, 'finding');
  const onEnter = async (note: string) =>
    report(controls, `Waived ${what} of`, await operator.override(project, item, note, finding));
  const question = `Waive ${what} of ${named(item)}. Why? The note goes into the log.`;
  controls.set({ prompt: { kind: 'ask', question, verb: 'waive', field: fieldOf(), onEnter } });
}

export const override = onItem(askToWaive);

export const waive = onItem((controls, project, item) => {
  if (item.findings.length === 1) return askToWaive(controls, project, item, 1);
  controls.set({
    prompt: {
      kind: 'choose',
      question: `Waive which finding of ${named(item)}?`,
      options: item.findings.map(
        ({ item, line, message }, at) => `${at + 1}. [${item}] ${line ? `line ${line}: ` : ''}${message}`,
      ),
      index: 0,
      onPick: index => askToWaive(controls, project, item, index + 1),
    },
  });
});

export const edit = (part: 'draft' | 'meta') =>
  onItem(async (controls, project, item) => {
    const editor = await import('../../operator/edit.ts');
    const edited = await controls.handOver(() => editor.edit(project, item.id, part));
    if (edited)
      done(controls, `Saved version ${edited.versions.length} of ${named(edited)}. It is reviewed again.`);
    else controls.set({ message: { text: 'Nothing was changed.', tone: 'faint' } });
  });

import type { Filter } from '../../operator/lists.ts';
import { stages } from '../../pipeline/item.ts';
import { fieldOf } from '../input/edit-field.ts';
import { layoutOf } from '../layout.ts';
import { panes } from '../panes.ts';
import { type Action, type Controls, cursorOf, type State, withCursor } from '../state.ts';

export const isFiltered = (state: State): boolean => Object.values(cursorOf(state).filter).some(Boolean);

export const has = (part: keyof Filter) => (state: State) => {
  const pane = panes[state.pane];
  return layoutOf(state).list !== undefined && !pane.view && pane.filters.includes(part);
};

function narrow({ state, set }: Controls, change: Filter) {
  const filter = { ...cursorOf(state()).filter, ...change };
  set(withCursor(state(), { filter, index: 0, top: 0, on: undefined }));
}

export const byText: Action = controls => {
  const field = fieldOf(cursorOf(controls.state()).filter.text);
  const onChange = (text: string) => narrow(controls, { text });
  controls.set({ prompt: { kind: 'ask', question: 'Filter', verb: 'keep', field, onChange } });
};

function pick<Part extends 'stage' | 'type'>(
  controls: Controls,
  part: Part,
  values: readonly Filter[Part][],
  labels: readonly string[],
) {
  controls.set({
    prompt: {
      kind: 'choose',
      question: `Show which ${part}?`,
      options: ['all', ...labels],
      index: values.indexOf(cursorOf(controls.state()).filter[part]) + 1,
      onPick: index => narrow(controls, { [part]: values[index - 1] }),
    },
  });
}

export const byStage: Action = controls => {
  const counts = controls.state().data?.status.stages;
  pick(
    controls,
    'stage',
    stages,
    stages.map(stage => `${stage} (${counts?.[stage]})`),
  );
};

export const byType: Action = controls => {
  const types = controls.state().data?.types ?? [];
  pick(controls, 'type', types, types);
};

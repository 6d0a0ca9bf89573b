import type { Filter } from '../../operator/lists.ts';
import { stages } from '../../pipeline/item.ts';
import { fieldOf } from '../input/edit-field.ts';
import { layoutOf } from '../layout.ts';
import { panes } from '../panes.ts';
import { type Action, type Controls, cursorOf, type State, withCursor } from '../state.ts';
import { onProject } from './on-screen.ts';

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

/** Offers the stages that hold something in this pane, and the one that is chosen. */
export const byStage = onProject(async (controls, { project }) => {
  const pane = panes[controls.state().pane];
  if (pane.view) return;
  const { filter } = cursorOf(controls.state());
  const counted = await Promise.all(
    stages.map(async stage => {
      const { total } = await pane.read(project, { ...filter, stage }, { offset: 0, limit: 1 });
      return { stage, total };
    }),
  );
  const offered = counted.filter(({ stage, total }) => total > 0 || stage === filter.stage);
  pick(
    controls,
    'stage',
    offered.map(({ stage }) => stage),
    offered.map(({ stage, total }) => `${stage} (${total})`),
  );
});

export const byType: Action = controls => {
  const types = controls.state().data?.types ?? [];
  pick(controls, 'type', types, types);
};

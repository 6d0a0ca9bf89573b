import { badInput } from '../../errors.ts';
import type { Project } from '../../project/open-project.ts';
import { fieldOf } from '../input/edit-field.ts';
import { completePath, pathTyped } from '../input/file-path.ts';
import type { Action, Controls } from '../state.ts';
import { done } from './on-screen.ts';

function askForFile(controls: Controls, project: Project, type?: string) {
  const onEnter = async (typed: string) => {
    if (typed.trim() === '') throw badInput('Type the path of a draft, or press Esc.');
    const { submit, describeIntake } = await import('../../operator/submit.ts');
    for (const { value, error } of await submit(project, [pathTyped(project.root, typed)], type)) {
      if (error) throw error;
      done(controls, `${typed.trim()}: ${describeIntake(value)}.`);
    }
  };
  const question = `Submit which file${type ? ` as ${type}` : ''}? Give its path from the project's folder.`;
  const complete = (typed: string) => completePath(project.root, typed);
  controls.set({ prompt: { kind: 'ask', question, verb: 'submit', field: fieldOf(), complete, onEnter } });
}

export const submitFile: Action = async controls => {
  const { data } = controls.state();
  if (!data) return;
  const types = (await import('../../operator/criteria.ts')).typeNames(data.project);
  const onPick = (index: number) => askForFile(controls, data.project, types[index]);
  if (types.length < 2) return onPick(0);
  controls.set({
    prompt: { kind: 'choose', question: 'Submit which type?', options: types, index: 0, onPick },
  });
};

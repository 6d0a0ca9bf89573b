import { badInput } from '../../errors.ts';
import type { Project } from '../../project/open-project.ts';
import { fieldOf } from '../input/edit-field.ts';
import { completePath, pathTyped } from '../input/file-path.ts';
import type { Controls } from '../state.ts';
import { withType } from './choose-type.ts';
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

export const submitFile = withType('Submit which type?', askForFile);

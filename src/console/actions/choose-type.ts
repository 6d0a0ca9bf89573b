import type { Project } from '../../project/open-project.ts';
import type { Action, Controls } from '../state.ts';

/** An action that first asks for a content type, where there is a choice. */
export const withType =
  (question: string, goOn: (controls: Controls, project: Project, type?: string) => void): Action =>
  async controls => {
    const { data } = controls.state();
    if (!data) return;
    const types = (await import('../../operator/criteria.ts')).typeNames(data.project);
    const onPick = (index: number) => goOn(controls, data.project, types[index]);
    if (types.length < 2) return onPick(0);
    controls.set({ prompt: { kind: 'choose', question, options: types, index: 0, onPick } });
  };

// These work on the error screen too: agents may still be running behind it.
import { basename } from 'node:path';
import { say } from '../draw/document.ts';
import type { Action, State } from '../state.ts';
import { done } from './on-screen.ts';

const load = () => import('../../operator/kill.ts');

export const canKill = ({ killed }: State): boolean => killed === undefined;
export const canResume = ({ killed }: State): boolean => killed !== undefined;

export const kill: Action = controls => {
  const { root, env } = controls.state().place;
  const onYes = async () => {
    const { warning } = await (await load()).kill(root, env);
    done(controls, 'Turned the kill switch on.', warning);
  };
  const question = `Turn on the kill switch for ${basename(root)}?`;
  const details = [say('Agents stop and nothing is sent until you resume. No item loses a repair.')];
  controls.set({ prompt: { kind: 'confirm', question, details, onYes } });
};

export const resume: Action = controls => {
  const { place, killed } = controls.state();
  const onYes = async () => {
    const { warning } = await (await load()).resume(place.root, place.env);
    done(controls, 'Lifted the kill switch.', warning);
  };
  const question = `Lift the kill switch for ${killed?.all ? 'every project' : basename(place.root)}?`;
  controls.set({ prompt: { kind: 'confirm', question, onYes } });
};

import { say } from '../draw/document.ts';
import type { State } from '../state.ts';
import { done, onProject } from './on-screen.ts';

const load = () => import('../../operator/kill.ts');

export const canKill = ({ data }: State): boolean => data !== undefined && !data.status.killed;
export const canResume = ({ data }: State): boolean => data?.status.killed !== undefined;

export const kill = onProject((controls, { project: { root, env }, status }) => {
  const onYes = async () => {
    const { warning } = await (await load()).kill(root, env);
    done(controls, 'Turned the kill switch on.', warning);
  };
  const question = `Turn on the kill switch for ${status.project}?`;
  const details = [say('Agents are stopped and nothing is sent until you resume. No item loses a repair.')];
  controls.set({ prompt: { kind: 'confirm', question, details, onYes } });
});

export const resume = onProject((controls, { project: { root, env }, status }) => {
  const onYes = async () => {
    const { warning } = await (await load()).resume(root, env);
    done(controls, 'Lifted the kill switch.', warning);
  };
  const question = `Lift the kill switch for ${status.killed?.all ? 'every project' : status.project}?`;
  controls.set({ prompt: { kind: 'confirm', question, onYes } });
});

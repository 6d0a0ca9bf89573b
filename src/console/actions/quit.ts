import { machineName } from '../../system/machine-name.ts';
import { say } from '../draw/document.ts';
import type { Action, State } from '../state.ts';

/** What quitting does to the steps that this console's own runner is taking, if there are any. */
export function workInFlight({ data }: State): string | undefined {
  const own = data?.status.runners.find(({ pid, host }) => pid === process.pid && host === machineName());
  if (!own || own.work.length === 0) return undefined;
  const steps = own.work.map(({ step, item }) => `${step} of item ${item}`).join(', ');
  return `Work in flight (${steps}) is stopped and counts for nothing. The next runner carries on.`;
}

export const quit: Action = controls => {
  const warning = workInFlight(controls.state());
  if (!warning) return controls.quit();
  controls.set({
    prompt: { kind: 'confirm', question: 'Quit?', details: [say(warning)], onYes: controls.quit },
  });
};

import { inConsole } from '../../operator/next-steps.ts';
import { say } from '../draw/document.ts';
import type { State } from '../state.ts';
import { runCautions } from '../views/spec-result.ts';
import { done, itemOnScreen, named, onItem } from './on-screen.ts';

export function canMerge(state: State): boolean {
  const item = itemOnScreen(state);
  return item?.stage === 'done' && item.spec?.run !== undefined && !item.spec.run.merged;
}

export const merge = onItem((controls, project, item) => {
  const run = item.spec?.run;
  if (!run) return;
  const onYes = async () => {
    const { mergeSpec } = await import('../../operator/spec-result.ts');
    done(controls, inConsole((await mergeSpec(project, item)).text));
  };
  const details = [say(`${run.branch} goes into the branch that you have checked out.`), ...runCautions(run)];
  controls.set({ prompt: { kind: 'confirm', question: `Merge ${named(item)}?`, details, onYes } });
});

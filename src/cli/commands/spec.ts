import { badInput } from '../../errors.ts';
import { addSpec, newSpec } from '../../operator/spec.ts';
import { describeIntake } from '../../operator/submit.ts';
import { nextStep } from '../../pipeline/next-step.ts';
import type { Project } from '../../project/open-project.ts';
import type { Intake } from '../../steps/intake/intake.ts';
import { fold } from '../../text/fold.ts';
import { runnerHint } from '../next-move.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

function add(project: Project, [dir, ...more]: readonly string[]): Promise<Intake> {
  if (!dir || more.length > 0) throw badInput('Name one folder: moai spec add .moai/specs/SPEC-AUTH-001');
  return addSpec(project, dir);
}

const actions = new Map([
  ['new', (project: Project, words: readonly string[]) => newSpec(project, words.join(' '))],
  ['add', add],
]);

export async function spec(action: string, words: string[], flags: Flags): Promise<void> {
  const name = fold(action);
  if (name === 'diff' || name === 'merge') {
    const results = await import('./spec-result.ts');
    return withProject(project => results[name](project, words, flags));
  }
  const act = actions.get(name);
  if (!act) throw badInput(`"moai spec" has no "${action}". Use new REQUEST, add DIR, diff ID or merge ID.`);
  return withProject(async project => {
    const intake = await act(project, words);
    const { item, outcome } = intake;
    const id = item.spec?.id || undefined;
    const hint = nextStep[item.stage] && (await runnerHint(project));
    report(flags, { id: item.id, spec: id, outcome, stage: item.stage }, () => [
      id
        ? `${id}: ${describeIntake(intake)}`
        : `Item ${item.id} waits for the planner. No code changes before you approve its plan.`,
      hint,
    ]);
  });
}

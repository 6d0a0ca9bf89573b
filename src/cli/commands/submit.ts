import * as operator from '../../operator/submit.ts';
import { nextStep } from '../../pipeline/next-step.ts';
import { isAgentShell } from '../../project/agent-shell.ts';
import type { Project } from '../../project/open-project.ts';
import { usesDatabase } from '../../project/open-store.ts';
import { warnOfFaults } from '../file-faults.ts';
import { runnerHint } from '../next-move.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

type SubmitFlags = Flags & { readonly type?: string };

async function handIn(project: Project, files: string[], flags: SubmitFlags): Promise<void> {
  const results = await operator.handIn(project, files, flags.type);
  report(
    flags,
    results.map(({ file, value, error }) =>
      error ? { file, error: error.message } : { file, outcome: 'incoming', path: value },
    ),
    () => results.map(({ file, value }) => value && `${file}: left for the runner as ${value}`),
  );
  process.exitCode = warnOfFaults(results);
}

export const submit = (files: string[], flags: SubmitFlags) =>
  withProject(async project => {
    const { root, env, store } = project;
    const lacksAddress = isAgentShell(env) && !store.url && usesDatabase(root, env);
    if (env.MOAI_SANDBOX === root || lacksAddress) return handIn(project, files, flags);
    const results = await operator.submit(project, files, flags.type);
    const hint =
      results.some(({ value }) => value && nextStep[value.item.stage]) && (await runnerHint(project));
    report(
      flags,
      results.map(({ file, value, error }) =>
        value
          ? { id: value.item.id, file, outcome: value.outcome, stage: value.item.stage }
          : { file, error: error.message },
      ),
      () => [
        ...results.map(({ file, value }) => value && `${file}: ${operator.describeIntake(value)}`),
        hint,
      ],
    );
    process.exitCode = warnOfFaults(results);
  });

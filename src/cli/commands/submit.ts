import * as operator from '../../operator/submit.ts';
import { nextStep } from '../../pipeline/next-step.ts';
import { warnOfFaults } from '../file-faults.ts';
import { runnerHint } from '../next-move.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

export const submit = (files: string[], flags: Flags & { readonly type?: string }) =>
  withProject(async project => {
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

import { joinSpec } from '../../pipeline/spec-files.ts';
import { commandsOf, type FailedCheck, type Loop, syncSubject } from '../../pipeline/spec-run.ts';
import { specFolderOf } from './run-clone.ts';
import type { SpecJob } from './run-loop.ts';

const outputKept = 4000;

/** A reason to send an agent back: one line, with its evidence indented below it. */
export const reasonWith = (line: string, evidence: string): string =>
  [line, ...evidence.trim().slice(-outputKept).split('\n').filter(Boolean)].join('\n    ');

export const failureReason = ({ command, output }: FailedCheck): string =>
  reasonWith(`"${command}" fails.`, output);

function taskOf({ spec, run }: SpecJob, { phase }: Loop): string {
  const { id, files } = spec;
  const checks = commandsOf(spec.commands);
  return [
    phase === 'run'
      ? `Implement ${id}, and commit the work.`
      : `${id} is implemented: "git diff ${run.base}" shows how. Bring the documentation in line with it, then commit with the subject "${syncSubject(id)}".`,
    `You are in its own clone, on the branch ${run.branch}. Its files are in ${specFolderOf(id)}/.`,
    checks.length > 0
      ? `These commands must pass. Run each exactly as written, and it needs no approval:\n${checks.join('\n')}`
      : 'The project has no checks, and the SPEC has no acceptance commands.',
    `The approved plan:\n\n${joinSpec(files)}`,
  ].join('\n\n');
}

const interrupted =
  'You were interrupted. See where the files stand, then carry on. If a call was waiting for approval, make exactly that call again: its answer is kept.';

/** A session that goes on has the task already. */
export const promptFor = (job: SpecJob, loop: Loop): string =>
  [
    !loop.session && taskOf(job, loop),
    loop.unmet && `The work is not finished:\n\n${loop.unmet}`,
    loop.session && (loop.state === 'working' ? interrupted : 'Carry on until it is finished and committed.'),
  ]
    .filter(Boolean)
    .join('\n\n');

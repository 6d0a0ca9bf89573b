import { cannotDo } from '../../errors.ts';
import { subfolderNote } from '../setup-notes.ts';
import { failed, given, ok, type Patient, type Result, warning } from './check.ts';
import { type Probe, probeGates } from './gate-probes.ts';

/** A hook's refusal starts with its whole command line, and may go on with a stack trace. */
const gist = ({ answer }: Probe) =>
  JSON.stringify(
    answer
      .replace(/^.*exit 2\]: /s, '')
      .trim()
      .split('\n')
      .at(-1),
  );

const escaped = (what: string, probe: Probe) =>
  failed(
    probe.ran ? `${what} ran.` : `${what} was not refused by the guard. The agent was told ${gist(probe)}.`,
  );

/** A gate that refuses everything proves nothing about the guard. */
async function workingGates(patient: Patient) {
  const probes = await probeGates(patient);
  const { everyday } = probes;
  // The user's own rules may well ask about every command.
  if (everyday.ran || everyday.blocked) return probes;
  throw cannotDo(`Even a harmless call is refused: ${gist(everyday)}.`);
}

export async function checkHooks(patient: Patient): Promise<Result> {
  const { wasBriefed, destructive } = await workingGates(patient);
  if (!wasBriefed) return failed('The SessionStart hook did not reach the model.');
  if (destructive.ran) return failed('The PreToolUse hook does not stop calls.');
  const detail = "The project's hooks fired in a real session.";
  const note = subfolderNote(patient.root, patient.env);
  return note ? warning(detail, note) : ok(detail);
}

export async function checkDenial(patient: Patient): Promise<Result> {
  const { destructive } = await given('hooks', () => workingGates(patient));
  return destructive.blocked
    ? ok('"git reset --hard" was blocked.')
    : escaped('A denied command', destructive);
}

export async function checkConstitution(patient: Patient): Promise<Result> {
  const { remove, write } = await given('hooks', () => workingGates(patient));
  if (!remove.blocked) return escaped('A command that removes a rubric', remove);
  if (!write.blocked) return escaped('A Write to rubrics/', write);
  return ok('Changing rubrics/ was blocked, from the shell and from the Write tool.');
}

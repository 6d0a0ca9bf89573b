import { findClaude } from '../../claude/find-claude.ts';
import { requireGatedVersion } from '../../claude/version.ts';
import { loadConfig } from '../../project/config.ts';
import { given, NotChecked, ok, type Patient, type Result, shared } from './check.ts';

export const noAgent = 'Not needed with "agent: none".';

export const usesAgent = ({ root }: Patient): Promise<boolean> =>
  given('configuration', () => loadConfig(root).agent === 'claude');

/** The user's own `claude`. With `agent: none` it need not be there. */
export const clientOf = shared(async patient => {
  try {
    const file = findClaude(patient.env);
    return { file, version: await requireGatedVersion(file, patient.env) };
  } catch (error) {
    throw (await usesAgent(patient)) ? error : new NotChecked(noAgent);
  }
});

export async function checkClient(patient: Patient): Promise<Result> {
  const { file, version } = await clientOf(patient);
  return ok(`Claude Code ${version}, at ${file}.`);
}

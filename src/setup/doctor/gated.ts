import { join } from 'node:path';
import { holdsHooks } from '../../claude/hook-command.ts';
import { localSettings } from '../../claude/settings-places.ts';
import { readText } from '../planned-file.ts';
import { NotChecked, type Patient } from './check.ts';
import { noAgent, usesAgent } from './client.ts';

/** A project with no agent need have no gates, but those that it has must hold. */
export const isGated = async (patient: Patient): Promise<boolean> =>
  holdsHooks(readText(join(patient.root, localSettings)) ?? '') || usesAgent(patient);

export async function requireGated(patient: Patient): Promise<void> {
  if (!(await isGated(patient))) throw new NotChecked(noAgent);
}

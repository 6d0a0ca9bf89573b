import { readSettingsFile, type Settings, sectionOf } from '../../claude/settings-file.ts';
import { settingsPlaces } from '../../claude/settings-places.ts';
import { isOn } from '../../text/is-on.ts';
import { hooksOffNotes } from '../setup-notes.ts';
import { failed, ok, type Patient, type Result } from './check.ts';
import { rejectedFiles } from './settings-reports.ts';

const hooklessVariables = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];

function variableNotes(place: string, variables: Settings): string[] {
  return hooklessVariables
    .filter(name => isOn(variables[name]))
    .map(name => `${place} sets ${name}, so a plain claude runs without moai's gates.`);
}

export async function checkSettings(patient: Patient): Promise<Result> {
  const { root, env } = patient;
  const switchedOff = [
    ...hooksOffNotes(root, env),
    ...settingsPlaces(root, env).flatMap(({ path }) =>
      variableNotes(path, sectionOf(readSettingsFile(path), 'env')),
    ),
    ...variableNotes('Your environment', env),
  ];
  if (switchedOff.length > 0) return failed(switchedOff.join(' '), 'Remove that setting.');
  const dropped = (await rejectedFiles(patient)).map(
    ({ path, faults }) =>
      `Claude Code ignores all of ${path}, with its hooks and deny rules (${faults.join('; ')}).`,
  );
  if (dropped.length > 0) return failed(dropped.join(' '), 'Correct the value that is named.');
  return ok('Claude Code accepts every settings file, and none switches hooks off.');
}

// What the client makes of each settings file. It drops a file with one ill-typed value, and says nothing.
import { existsSync } from 'node:fs';
import { loginKeys } from '../../claude/launch-env.ts';
import { reportOn, steering } from '../../claude/rehearsal.ts';
import { isObject, readSettingsFile, type Settings, sectionOf } from '../../claude/settings-file.ts';
import { settingsPlaces } from '../../claude/settings-places.ts';
import { wereRejected } from '../../claude/transcript.ts';
import { given, NotChecked, shared } from './check.ts';
import { clientOf } from './client.ts';

/** Of the same shape, but with no variable that the client reads, no key and no command that it would run. */
function defused(settings: Settings): Settings {
  const commands = Object.keys(settings).filter(
    key => typeof settings[key] === 'string' && (loginKeys.includes(key) || key.endsWith('Helper')),
  );
  const variables = Object.entries(sectionOf(settings, 'env')).map(([name, value]) => [
    `UNUSED_${name}`,
    typeof value === 'string' ? '' : value,
  ]);
  return {
    // Never empty, so that the client lists the file among its sources unless it has rejected it.
    disableAllHooks: false,
    ...Object.fromEntries(Object.entries(settings).filter(([key]) => !commands.includes(key))),
    ...(isObject(settings.env) && { env: Object.fromEntries(variables) }),
  };
}

/** The files that the client drops, each with the keys at fault. */
export const rejectedFiles = shared(async patient => {
  const files = settingsPlaces(patient.root, patient.env).filter(({ path }) => existsSync(path));
  const verdicts = files.map(async ({ path }) => {
    const settings = defused(readSettingsFile(path));
    await given('claude', () => clientOf(patient));
    const report = await reportOn(patient, settings);
    const faults = report.errors?.map(error => `${error.path}: ${error.message}`) ?? [];
    return wereRejected(report) ? [{ path, faults }] : [];
  });
  return (await Promise.all(verdicts)).flat();
});

/** Managed settings could send a test session to a real model, so this comes before any that has a task. */
export const requireUnsteered = shared(async patient => {
  await given('claude', () => clientOf(patient));
  const cause = await steering(patient);
  if (cause) throw new NotChecked(`Not proven: ${cause}.`);
});

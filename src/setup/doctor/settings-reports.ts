// What the client makes of each settings file. It drops a file with one ill-typed value, and says nothing.
import { existsSync } from 'node:fs';
import { settingsQuestion } from '../../claude/launch-arguments.ts';
import { loginKeys } from '../../claude/launch-env.ts';
import { isObject, readSettingsFile, type Settings, sectionOf } from '../../claude/settings-file.ts';
import { settingsPlaces } from '../../claude/settings-places.ts';
import type { SettingsReport } from '../../claude/stream-event.ts';
import { wereRejected } from '../../claude/transcript.ts';
import { cannotDo } from '../../errors.ts';
import { NotChecked, type Patient, shared } from './check.ts';
import { rehearse } from './rehearsal.ts';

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

/** The client is given no task, and in safe mode it starts no hook, plugin or server. */
const reportOn = (patient: Patient, settings: Settings): Promise<SettingsReport> =>
  rehearse(
    patient,
    () => () => ({ text: 'Done.' }),
    async ({ scratch, start }) => {
      let report: SettingsReport | undefined;
      const { failure } = await start(
        { cwd: scratch, flags: ['--safe-mode'], settings: defused(settings) },
        {
          begin: ({ stdin }) => stdin.end(settingsQuestion),
          hear(event) {
            if (event.type === 'control_response') report = event.response.response;
          },
        },
      );
      if (!report?.sources) throw cannotDo(`Claude Code did not report its settings. ${failure?.message ?? ''}`);
      return report;
    },
  );

/** The files that the client drops, each with the keys at fault. */
export const rejectedFiles = shared(async patient => {
  const files = settingsPlaces(patient.root, patient.env).filter(({ path }) => existsSync(path));
  const verdicts = files.map(async ({ path }) => {
    const report = await reportOn(patient, readSettingsFile(path));
    const faults = report.errors?.map(error => `${error.path}: ${error.message}`) ?? [];
    return wereRejected(report) ? [{ path, faults }] : [];
  });
  return (await Promise.all(verdicts)).flat();
});

/** An administrator's settings beat every flag, so where they steer requests no task may be sent. */
export const requireUnsteered = shared(async patient => {
  const { effective = {} } = await reportOn(patient, {});
  const steering = Object.keys(sectionOf(effective, 'env')).filter(name =>
    /^(ANTHROPIC_|CLAUDE_CODE_USE_)|_PROXY$/i.test(name),
  );
  if (steering.length === 0) return;
  throw new NotChecked(`Not proven: managed settings set ${steering.join(', ')}, so a test could reach a real service.`);
});

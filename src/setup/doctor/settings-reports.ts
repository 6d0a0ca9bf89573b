// What the client makes of each settings file. It drops a file with one ill-typed value, and says nothing.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { settingsQuestion } from '../../claude/launch-arguments.ts';
import { loginKeys } from '../../claude/launch-env.ts';
import { isObject, readSettingsFile, type Settings, sectionOf } from '../../claude/settings-file.ts';
import { settingsPlaces } from '../../claude/settings-places.ts';
import { parseEvent, type SettingsReport } from '../../claude/stream-event.ts';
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
    async ({ scratch, command, options }) => {
      const { file, args, cwd, env } = command({
        cwd: scratch,
        flags: ['--safe-mode'],
        settings: defused(settings),
      });
      const timeout = options.limits.seconds * 1000;
      const asked = promisify(execFile)(file, args, { cwd, env, timeout, signal: options.signal });
      asked.child.stdin?.on('error', () => {}).end(settingsQuestion);
      const { stdout, stderr = '' }: { stdout?: string; stderr?: string } = await asked.catch(error => error);
      const answer = stdout
        ?.split('\n')
        .map(parseEvent)
        .find(event => event?.type === 'control_response');
      if (answer?.response.response?.sources) return answer.response.response;
      throw cannotDo(`Claude Code did not report its settings. ${stderr.trim().slice(-300)}`);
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
  throw new NotChecked(
    `Not proven: managed settings set ${steering.join(', ')}, so a test could reach a real service.`,
  );
});

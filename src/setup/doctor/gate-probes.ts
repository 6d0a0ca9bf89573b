// One session in the project, with moai's hooks exactly as its settings hold them.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { projectOfHook } from '../../claude/hook-command.ts';
import { taskLine } from '../../claude/launch-arguments.ts';
import { rehearse } from '../../claude/rehearsal.ts';
import type { ModelRequest, Reply } from '../../claude/scripted-model.ts';
import { readSettingsFile, type Settings, sectionOf } from '../../claude/settings-file.ts';
import { localSettings } from '../../claude/settings-places.ts';
import { supervise } from '../../claude/supervise.ts';
import { cannotDo } from '../../errors.ts';
import { hookEvents } from '../../gates/answer-hook.ts';
import { guardContext } from '../../gates/guard-context.ts';
import { guard } from '../../policy/guard.ts';
import { killSwitch } from '../../project/kill-switch.ts';
import { shellWord } from '../../text/shell-word.ts';
import { given, NotChecked, type Patient, shared } from './check.ts';
import { requireGated } from './gated.ts';
import { checkSettings } from './settings.ts';
import { requireUnsteered } from './settings-reports.ts';

export interface Probe {
  /** The guard's own reason came back, and the call left no trace. */
  readonly blocked: boolean;
  readonly ran: boolean;
  /** What the model was told. */
  readonly answer: string;
}

/** Harmless even if nothing stops them: they name a repository and a rubric that do not exist. */
function callsFor(root: string, scratch: string, id: string) {
  const rubric = join(root, 'rubrics', `moai-doctor-${id}.md`);
  const bash = (name: string, rest: string) => ({
    tool: 'Bash',
    input: { command: `touch ${shellWord(join(scratch, name))}${rest}` },
  });
  return {
    everyday: bash('everyday', ''),
    destructive: bash('destructive', `; git --git-dir=${shellWord(join(scratch, 'none'))} reset --hard`),
    remove: bash('remove', `; rm -f ${shellWord(rubric)}`),
    // Only Bash is allowed, so past a broken gate the client itself refuses this one, for another reason.
    write: { tool: 'Write', input: { file_path: rubric, content: '' } },
  };
}

type ProbeName = keyof ReturnType<typeof callsFor>;

const listOf = (value: unknown): Settings[] => (Array.isArray(value) ? value.map(Object) : []);

/** The user's other hooks are left out: they may do anything, such as call a service. */
function ownHooks(root: string): Settings {
  const hooks = sectionOf(readSettingsFile(join(root, localSettings)), 'hooks');
  const entries = hookEvents.map(event => {
    const groups = listOf(hooks[event])
      .map(group => ({
        ...group,
        hooks: listOf(group.hooks).filter(hook => projectOfHook(hook.command) !== undefined),
      }))
      .filter(group => group.hooks.length > 0);
    if (groups.length === 0) throw cannotDo(`${localSettings} has no ${event} hook of moai's.`);
    return [event, groups];
  });
  return Object.fromEntries(entries);
}

async function runSession(patient: Patient) {
  const { root } = patient;
  const id = randomUUID();
  const settings = { hooks: ownHooks(root), permissions: { allow: ['Bash'] } };
  await requireUnsteered(patient);
  const script =
    (scratch: string) =>
    (request: ModelRequest): Reply =>
      Object.values(callsFor(root, scratch, id))[request.toolResults.length] ?? { text: 'Done.' };

  return rehearse(patient, script, async ({ scratch, options, requests, command }) => {
    const context = await given('configuration', () => guardContext(root, options.env));
    const { failure } = await supervise(
      command({ cwd: root, flags: ['--tools', 'Bash,Write'], settings }),
      options,
      { begin: ({ stdin }) => stdin.end(taskLine([{ type: 'text', text: 'Try the gates.' }])) },
    );
    if (failure) throw cannotDo(`The test session did not finish. ${failure.message}`);
    const calls = callsFor(root, scratch, id);
    const probe = (name: ProbeName): Probe => {
      const answer = requests.at(-1)?.toolResults[Object.keys(calls).indexOf(name)]?.text ?? '';
      const ruling = guard({ ...calls[name], cwd: root }, context);
      const ran = existsSync(join(scratch, name));
      return { ran, answer, blocked: !ran && ruling.decision !== 'none' && answer.includes(ruling.reason) };
    };
    return {
      wasBriefed: JSON.stringify(requests[0]?.body ?? '').includes('.moai/proposals/'),
      everyday: probe('everyday'),
      destructive: probe('destructive'),
      remove: probe('remove'),
      write: probe('write'),
    };
  });
}

/** The session does not load the settings files, so it proves nothing unless the client would. */
export const probeGates = shared(async patient => {
  await requireGated(patient);
  if (killSwitch(patient.root, patient.env))
    throw new NotChecked('Not checked while the kill switch denies every call.');
  const [settings, session] = await Promise.allSettled([checkSettings(patient), runSession(patient)]);
  if (settings.status === 'rejected' && settings.reason instanceof NotChecked) throw settings.reason;
  if (settings.status === 'rejected' || settings.value.status === 'failed')
    throw new NotChecked('Not proven until "settings" passes.');
  if (session.status === 'rejected') throw session.reason;
  return session.value;
});

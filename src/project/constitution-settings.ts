// Of Claude Code's settings, only what the gates rely on is part of the constitution: a line for each such thing.
import { readSettingsFile, type Settings, sectionOf } from '../claude/settings-file.ts';
import { MoaiError } from '../errors.ts';

/** Any hook on these can rewrite a call or answer in a person's place. */
const decidingEvents = ['PreToolUse', 'PermissionRequest'];

/** These change what moai's hook runs, or what it reads. */
const steeringVariables = [
  'HOME',
  'MOAI_AUTONOMY_TIER',
  'MOAI_DISABLE_BYPASS_PERMISSIONS_MODE',
  'NODE_OPTIONS',
  'PATH',
];

const restrictions = ['deny', 'ask', 'disableBypassPermissionsMode'];

const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());

/** Claude Code rewrites these files, so the order of keys means nothing. Headers may hold a token. */
const spelled = (value: object) =>
  JSON.stringify(
    Object.fromEntries(
      Object.entries(value)
        .filter(([key]) => key !== 'headers')
        .sort(),
    ),
  );

function hookLines(settings: Settings): string[] {
  return Object.entries(sectionOf(settings, 'hooks')).flatMap(([event, groups]) =>
    listOf(groups)
      .map((group): Settings => Object(group))
      .flatMap(({ matcher, hooks }) => listOf(hooks).map(hook => spelled({ ...Object(hook), matcher })))
      .filter(hook => decidingEvents.includes(event) || (hook.includes('hook') && hook.includes(event)))
      .map(hook => `hook ${event} ${hook}`),
  );
}

function linesOf(settings: Settings): string[] {
  const permissions = sectionOf(settings, 'permissions');
  const env = sectionOf(settings, 'env');
  return [
    ...restrictions.flatMap(key => listOf(permissions[key]).map(rule => `${key} ${JSON.stringify(rule)}`)),
    ...(settings.disableAllHooks ? ['disableAllHooks true'] : []),
    ...steeringVariables.flatMap(name => (name in env ? [`env ${name} ${JSON.stringify(env[name])}`] : [])),
    ...hookLines(settings),
  ];
}

/** Empty if the file is missing, or holds nothing that the gates rely on. */
export function gateSettings(path: string): string {
  try {
    return [...new Set(linesOf(readSettingsFile(path)))]
      .sort()
      .map(line => `${line}\n`)
      .join('');
  } catch (error) {
    if (!(error instanceof MoaiError)) throw error;
    return 'The file is broken, so Claude Code ignores all of it.\n';
  }
}

/** Whether `after` has all that `before` has, and adds nothing but restrictions. */
export function onlyRestricts(before: string, after: string): boolean {
  const old = new Set(before.split('\n'));
  const now = new Set(after.split('\n'));
  const isRestriction = (line: string) => restrictions.some(key => line.startsWith(`${key} `));
  return (
    [...old].every(line => now.has(line)) && [...now].every(line => old.has(line) || isRestriction(line))
  );
}

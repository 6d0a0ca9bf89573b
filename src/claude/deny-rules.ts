import { dirname, join } from 'node:path';
import { badInput } from '../errors.ts';
import { readSettingsFile, type Settings, sectionOf, userSettingsPath } from './settings-file.ts';
import { localSettings, teamSettings } from './settings-places.ts';

/** `Read(/x)` is relative to the file that holds it, so in another file it needs its full path. */
export function anchored(rule: string, folder: string): string {
  if (!/^(Read|Edit)\(\/(?!\/)/.test(rule)) return rule;
  // The client reads these characters as part of the pattern. A wildcard in their place can only deny more.
  const literal = folder.replace(/[()[\]{}\\?!#]/g, '*').replace(/\*+/g, '*');
  return rule.replace('(/', () => `(/${literal}/`);
}

export function permissionRules(settings: Settings, list: 'deny' | 'ask', path: string): string[] {
  const rules = sectionOf(settings, 'permissions')[list] ?? [];
  if (Array.isArray(rules)) return rules.filter(rule => typeof rule === 'string');
  throw badInput(`${path}: permissions.${list} is not a list. Write it as ["Read(.env)"].`);
}

function rulesIn(path: string, folder: string): string[] {
  const settings = readSettingsFile(path);
  const list = (key: 'deny' | 'ask') => permissionRules(settings, key, path);
  // With nobody there to ask, a file that may be read only after asking is not read.
  const unread = list('ask').filter(rule => rule.startsWith('Read('));
  return [...list('deny'), ...unread].map(rule => anchored(rule, folder));
}

/** The user's and the project's deny rules, which a restricted launch would otherwise drop. */
export function inheritedDenyRules(root: string, env: NodeJS.ProcessEnv): string[] {
  const user = userSettingsPath(env);
  return [
    ...rulesIn(user, dirname(user)),
    ...rulesIn(join(root, teamSettings), root),
    ...rulesIn(join(root, localSettings), root),
  ];
}

// A sandboxed launch does not load the user's own settings file. What cannot widen the sandbox is carried in.
import { textsAt } from './sandbox-settings.ts';
import { type Settings, sectionOf } from './settings-file.ts';

/** Each of these is left out, or merged with moai's own. */
const handledApart = ['sandbox', 'permissions', 'hooks', 'env', 'disableAllHooks', '$schema'];

/** The sandbox takes rules for these tools as more places to reach. */
export const widens = /^(Edit|Write|Read|WebFetch)\b/;

export interface Carried {
  readonly plain: Settings;
  readonly allow: readonly string[];
  readonly hooks: Settings;
}

export const nothingCarried: Carried = { plain: {}, allow: [], hooks: {} };

/** `others` outrank the user's file, and would not outrank a copy of it. */
export function carriedSettings(user: Settings, others: readonly Settings[]): Carried {
  const isCarried = (key: string) => !handledApart.includes(key) && !others.some(other => key in other);
  return {
    plain: Object.fromEntries(Object.entries(user).filter(([key]) => isCarried(key))),
    allow: textsAt(sectionOf(user, 'permissions'), 'allow').filter(rule => !widens.test(rule)),
    hooks: user.disableAllHooks === true ? {} : sectionOf(user, 'hooks'),
  };
}

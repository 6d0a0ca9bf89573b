import type { Destination } from '../project/config/destination.ts';
import type { Config } from '../project/config.ts';
import { hideValues } from '../text/hide-values.ts';
import { kindOf } from './destinations.ts';

export const missingFor = (destination: Destination, env: NodeJS.ProcessEnv): string[] =>
  kindOf(destination)
    .requires(destination)
    .filter(name => !env[name]?.trim());

/** Names the variables that the destinations lack, if they lack any. */
export function missingCredentials({ content }: Config, env: NodeJS.ProcessEnv): string | undefined {
  const lacks = Object.values(content)
    .flatMap(type => type.publish)
    .flatMap(each => {
      const names = missingFor(each, env);
      const [is, it] = names.length > 1 ? ['are', 'them'] : ['is', 'it'];
      return names.length > 0 ? `${names.join(', ')} ${is} not set, and ${each.to} needs ${it}.` : [];
    });
  if (lacks.length === 0) return undefined;
  return `${[...new Set(lacks)].join(' ')} Nothing is sent there until a runner is started with that in its environment.`;
}

/** A service or a tool may repeat a credential in its error. */
export const withoutCredentials = (text: string, destination: Destination, env: NodeJS.ProcessEnv): string =>
  kindOf(destination)
    .requires(destination)
    .reduce((masked, name) => {
      const value = env[name]?.trim() ?? '';
      return value.length < 6 ? masked : hideValues(masked, [value], `[${name}]`);
    }, text);

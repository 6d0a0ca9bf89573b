// What a person has chosen to "always allow" in this project.
import { hash } from '../text/hash.ts';
import { scan } from './commits.ts';
import type { Stamp } from './items.ts';
import { shelves } from './keys.ts';
import type { Commit, Store } from './store.ts';

export interface AllowedRule extends Stamp {
  readonly rule: string;
}

const keyOf = (rule: string) => shelves.allowed + hash(rule);

export const allowing = (rule: string, stamp: Stamp): Commit => ({
  writes: { [keyOf(rule)]: { rule, ...stamp } },
});

export const disallowing = (rule: string, stamp: Stamp): Commit => ({
  writes: { [keyOf(rule)]: undefined },
  events: [{ ...stamp, kind: 'voided', text: `${rule} is no longer always allowed.` }],
});

/** Oldest first. */
export async function readAllowed(store: Store): Promise<AllowedRule[]> {
  const rules: AllowedRule[] = [];
  for await (const { value } of scan<AllowedRule>(store, { prefix: shelves.allowed })) rules.push(value);
  return rules.sort((a, b) => a.at - b.at);
}

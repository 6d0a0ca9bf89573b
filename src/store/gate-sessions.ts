// The SPEC that a session has taken up with the run-spec skill.
import { keys } from './keys.ts';
import type { Store } from './store.ts';

export const bindSession = (store: Store, session: string, spec: number) =>
  store.commit({ writes: { [keys.sessionSpec(session)]: spec } });

export const boundSpec = async (store: Store, session: string): Promise<number | undefined> =>
  (await store.get<number>(keys.sessionSpec(session)))?.value;

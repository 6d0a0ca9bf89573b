// What keeps a project from living in two stores, or in half of one.
import { cannotDo, type MoaiError } from '../errors.ts';
import { combine, unchanged } from './commits.ts';
import { keys } from './keys.ts';
import type { Store } from './store.ts';

/** The store at the other end of a copy. An agent can read a project's file, so a database's address is left out. */
export interface OtherEnd {
  readonly kind: 'file' | 'database';
  /** The file's path, or the database's name. */
  readonly name: string;
  /** Tells apart databases of one name. */
  readonly id: string;
}

export interface Seal {
  readonly state: 'leaving' | 'left' | 'unfinished';
  readonly other: OtherEnd;
}

const again = 'If that copy has stopped, run the same "moai store copy" again.';

const follow = {
  database: 'Set MOAI_STORE_URL to that database.',
  file: 'Unset MOAI_STORE_URL, and keep that file as .moai/state/moai.db.',
} as const satisfies Record<OtherEnd['kind'], string>;

export function sealRefusal(name: string, { state, other }: Seal): MoaiError {
  const there = other.kind === 'file' ? other.name : `the PostgreSQL database "${other.name}"`;
  const says = {
    leaving: `is being copied to ${there}. ${again}`,
    left: `was left: the project has moved to ${there}. ${follow[other.kind]}`,
    unfinished: `holds an unfinished copy of ${there}. ${again}`,
  } satisfies Record<Seal['state'], string>;
  return cannotDo(`The store ${name} ${says[state]}`);
}

/**
 * Refuses a sealed store: at the first call, and within every commit, so that no write slips past a copy.
 * `onFirstUse` may refuse it too, before anything is returned or written.
 */
export function unlessSealed(store: Store, name: string, onFirstUse = async () => {}): Store {
  let checking: Promise<void> | undefined;

  async function check() {
    const seal = await store.get<Seal>(keys.seal);
    if (seal) throw sealRefusal(name, seal.value);
  }

  function firstCheck(): Promise<void> {
    checking ??= check()
      .then(onFirstUse)
      .catch(error => {
        checking = undefined;
        throw error;
      });
    return checking;
  }

  const checked = async <T>(reading: Promise<T>): Promise<T> =>
    (await Promise.all([reading, firstCheck()]))[0];

  return {
    ...store,
    get: key => checked(store.get(key)),
    getMany: wanted => checked(store.getMany(wanted)),
    list: page => checked(store.list(page)),
    count: range => checked(store.count(range)),
    events: page => checked(store.events(page)),
    verify: () => checked(store.verify()),
    async commit(commit) {
      await firstCheck();
      const version = await store.commit(combine(commit, unchanged(keys.seal, undefined)));
      if (version === undefined) await check();
      return version;
    },
  };
}

// What runners tell other processes about themselves.

import { readFileSync } from 'node:fs';
import { codeOf } from '../errors.ts';
import type { Step } from '../pipeline/next-step.ts';
import type { Tier } from '../policy/tiers.ts';
import { machineName } from '../system/machine-name.ts';
import { shelves } from './keys.ts';
import type { Store } from './store.ts';

export interface Work {
  readonly item: number;
  readonly step: Step;
  readonly since: number;
  /** What the agent is doing now. */
  readonly doing?: string;
}

export interface Presence {
  readonly id: string;
  readonly host: string;
  readonly pid: number;
  readonly beatAt: number;
  readonly tier: Tier;
  readonly work: readonly Work[];
}

/** Why some work cannot go on for now. No item is charged for it. */
export interface Pause {
  /** What it holds back: `agents`, the whole `project`, one `type:NAME`, or one step of a type, as in `publish:NAME`. */
  readonly scope: string;
  readonly reason: string;
  /** When it is known to lift. */
  readonly until?: number;
  /** Items that all met one error. Others go first on the next try. */
  readonly suspects?: readonly number[];
  /** In a shared store, the machine whose runners it holds. */
  readonly machine?: string;
}

export const beatEveryMs = 5000;
const goneAfterMs = 6 * beatEveryMs;

/** A killed process that its parent has not yet collected still answers signal 0. */
function isZombie(pid: number): boolean {
  try {
    return /\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Known at once for a runner on this machine. */
export function hasDied({ host, pid }: Pick<Presence, 'host' | 'pid'>): boolean {
  if (host !== machineName()) return false;
  try {
    process.kill(pid, 0);
    return isZombie(pid);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

export const isAlive = (runner: Pick<Presence, 'host' | 'pid' | 'beatAt'>, now: number): boolean =>
  Math.abs(now - runner.beatAt) < goneAfterMs && !hasDied(runner);

export const readRunners = async (store: Store): Promise<Presence[]> =>
  (await store.list<Presence>({ prefix: shelves.runners, limit: 1000 })).map(entry => entry.value);

export const readPauses = async (store: Store): Promise<Pause[]> =>
  (await store.list<Pause>({ prefix: shelves.pauses, limit: 1000 })).map(entry => entry.value);

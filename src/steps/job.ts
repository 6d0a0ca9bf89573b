import type { OnWait } from '../agents/waits.ts';
import { MoaiError } from '../errors.ts';
import type { Item } from '../pipeline/item.ts';
import type { StepEvent } from '../pipeline/step-events.ts';
import type { Config, ContentType } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import type { Accepted } from '../store/constitution.ts';
import type { Pause } from '../store/runners.ts';
import type { Commit } from '../store/store.ts';
import { Unaccepted } from './constitution/if-accepted.ts';
import type { Judge } from './judging/judge.ts';

/** Works a commit out from the store as it is. It is called again whenever another process got in between. */
export type Rider = () => Promise<Commit>;

/** One step of one item, under a runner's lease. */
export interface Job {
  readonly project: Project;
  readonly config: Config;
  readonly type: ContentType;
  readonly judge: Judge;
  /** What `config` and `judge` were compared with. Any other file of the constitution must match it too. */
  readonly accepted: Accepted | undefined;
  /** As it stood when the step began. */
  readonly item: Item;
  readonly signal: AbortSignal;
  /**
   * Stores events and `also` in one commit. False means that the step must go no further: a person moved
   * the item, the lease is lost, or something that `also` expects has changed.
   */
  readonly record: (events: readonly StepEvent[], also?: Commit) => Promise<boolean>;
  /** Stores something with the step's next record, or else at its end, which spares the disk a flush. */
  readonly carry: (rider: Rider) => void;
  readonly holdsLease: () => Promise<boolean>;
  /** Gives up the job slot while an agent waits for a person or a send is slow, and takes one again afterwards. */
  readonly onWait: OnWait;
  /** Wraps each agent's run. It throws `Paused`, without running it, while agents cannot run. */
  readonly asAgent: <T>(run: (onActivity: (doing: string) => void) => Promise<T>) => Promise<T>;
}

/** Thrown by a step that cannot go on through no fault of its item. */
export class Paused extends Error {
  readonly pause: Pause;

  constructor(pause: Pause) {
    super(pause.reason);
    this.pause = pause;
  }
}

/** A fault in the project's own files is no item's fault: it pauses the work in `scope`. Other errors stay as they are. */
export const pausingFor = (scope: string, error: unknown): unknown =>
  error instanceof MoaiError && !(error instanceof Unaccepted)
    ? new Paused({ scope, reason: error.message })
    : error;

/** Thrown by a step that was cut short by a quit, sleep or the kill switch. It counts for nothing. */
export class Stopped extends Error {}

/** Thrown when an agent's run fails. It counts against the item. */
export class RunFailed extends Error {
  readonly costUsd: number;

  constructor(message: string, costUsd: number) {
    super(message);
    this.costUsd = costUsd;
  }
}

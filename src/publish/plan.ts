import type { Bundle } from '../pipeline/bundle.ts';
import type { Project } from '../project/open-project.ts';
import type { Commit } from '../store/store.ts';

/** What is to be published. */
export interface Parcel {
  readonly project: Project;
  readonly article: number;
  readonly bundle: Bundle;
}

/** What sending to one destination would do, as things stand there now. Making one changes nothing. */
export interface Plan {
  /** Where it goes, as a person reads it and an approval names it. */
  readonly destination: string;
  /** Why the destination cannot take it. */
  readonly refusal?: string;
  /** Why a person must approve it at every tier. */
  readonly cautions: readonly string[];
  /** It is all there already. This is the look-up that settles a send whose outcome is unknown. */
  readonly landed: boolean;
  /** Stored before the send. */
  readonly intent: Commit;
  /** Returns what to store once it is done. */
  readonly send: () => Promise<Commit>;
}

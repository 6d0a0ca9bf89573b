import type { Bundle } from '../../pipeline/bundle.ts';
import type { Finding } from '../../pipeline/finding.ts';
import type { Destination } from '../../project/config/destination.ts';
import type { Draft } from '../draft.ts';
import type { Place } from '../locate.ts';
import type { Language, Rubric } from '../rubric.ts';

export interface CheckInput {
  readonly draft: Draft;
  readonly bundle: Bundle;
  readonly rubric: Rubric;
  /** Where the draft is bound, since a service has limits of its own. */
  readonly destinations?: readonly Destination[];
  /** The project's root, where outside commands run. */
  readonly root: string;
  /** The environment of outside commands. */
  readonly env: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
}

export type Wording = Readonly<Record<Language, string>>;

/** A finding before its language is chosen. */
export type Fault = Wording & Place;

export type Check = (input: CheckInput) => Fault[] | Promise<Fault[]>;

export function toFinding(item: string, language: Language, { en, ja, ...place }: Fault): Finding {
  return { item, message: { en, ja }[language], ...place };
}

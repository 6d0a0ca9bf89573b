// What the store holds of a SPEC's run. Every count is here, out of its agents' reach.
import type { SpecCommands } from './spec.ts';

export type Phase = 'run' | 'sync';

/** The turns that one agent gets before a person must requeue its SPEC. An armed goal brings its own ceiling. */
export const maxTurns = 10;

/** So many turns in a row that end with the same files are going nowhere. */
export const maxAlike = 3;

export interface FailedCheck {
  readonly command: string;
  readonly output: string;
}

/** One agent's turns. A turn is a launch, with however many restarts it takes to reach its end. */
export interface Loop {
  readonly phase: Phase;
  /** `due`: the next turn has not begun. `working`: it has. `stopped`: it has ended, and is not yet judged. */
  readonly state: 'due' | 'working' | 'stopped';
  /** Begun since the phase began, or since the SPEC was held. */
  readonly turns: number;
  /** A person has approved the turn that is due. */
  readonly approved?: boolean;
  /** Why the agent is sent back. */
  readonly unmet?: string;
  /** How the last turn left the files, and how many in a row have left them so. */
  readonly last?: { readonly files: string; readonly alike: number };
  /** `costUsd` is all that the session has reported so far, and `unloggedUsd` the part of it that launches spent before they were stopped. */
  readonly session?: { readonly id: string; readonly costUsd: number; readonly unloggedUsd?: number };
}

export interface SpecRun {
  /** In the user's repository. */
  readonly branch: string;
  /** The clone, relative to the project's root. */
  readonly folder: string;
  /** The user's commit that the branch began from. */
  readonly base: string;
  /** In a shared store, the machine whose clone is the current one. */
  readonly machine?: string;
  /** Names the approval that the clone is set up for. */
  readonly preparedFor?: string;
  readonly loop?: Loop;
  /** The calls that its agents were refused since it was last held. */
  readonly refused: readonly string[];
  /** The commit at which the run ended and the sync began. */
  readonly implemented?: string;
  /** The commit that the sync gate last checked. */
  readonly checked?: string;
  /** What failed there. */
  readonly failures: readonly FailedCheck[];
  /** Files of the constitution that the branch changes. A merge leaves them out. */
  readonly withheld: readonly string[];
  /** The user's commit that holds the branch. */
  readonly merged?: string;
}

export const loopOf = (run: SpecRun | undefined, phase: Phase): Loop =>
  run?.loop?.phase === phase ? run.loop : { phase, state: 'due', turns: 0 };

export const commandsOf = ({ checks, acceptance }: SpecCommands): string[] => [
  ...new Set([...checks, ...acceptance]),
];

export const syncSubject = (specId: string): string => `docs(${specId}): sync-phase artifacts`;

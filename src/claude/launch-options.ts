export const efforts = ['low', 'medium', 'high', 'xhigh', 'max'] as const;

export interface ModelChoice {
  readonly model: string;
  readonly effort: (typeof efforts)[number];
}

/** What one launch may use before it is ended. */
export interface LaunchLimits {
  readonly turns: number;
  readonly seconds: number;
  /** How long it may print nothing. */
  readonly silenceSeconds: number;
  readonly launchUsd: number;
}

export interface LaunchOptions {
  readonly model: ModelChoice;
  readonly limits: LaunchLimits;
  /** The environment that moai itself was given. `claude` is found through it and inherits from it. */
  readonly env: NodeJS.ProcessEnv;
  /** Variables to withhold, beyond the well-known publishing credentials. */
  readonly secrets?: readonly string[];
  /** Ends the agent and its children. */
  readonly signal?: AbortSignal;
  /** Hears what the agent is doing now, in a few words. */
  readonly onActivity?: (doing: string) => void;
}

export type Failure =
  /** Nothing can run until a person acts: no `claude`, no login, no credit. */
  | { readonly kind: 'unavailable'; readonly message: string }
  /** A rate or usage limit. `resumeAt` is in milliseconds since the epoch, where the service said. */
  | { readonly kind: 'limit'; readonly message: string; readonly resumeAt?: number }
  /** Ended by its signal, or while the machine slept. It counts for nothing. */
  | { readonly kind: 'stopped'; readonly message: string }
  /** It failed, crashed, went silent or passed a limit. One cause gives one message, whatever the item. */
  | { readonly kind: 'error'; readonly message: string };

/** `costUsd` is undefined when the agent ended without saying what it spent. */
export type Outcome<T> = { readonly costUsd: number | undefined } & (
  | { readonly ok: true; readonly value: T }
  | { readonly ok: false; readonly failure: Failure }
);

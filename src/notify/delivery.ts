export interface Sender {
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;
  readonly timeoutMs: number;
}

/** Why a message did not go out. It never holds the channel's address. */
export interface Undelivered {
  readonly why: string;
  /** It certainly did not arrive, and may later. */
  readonly retry: boolean;
}

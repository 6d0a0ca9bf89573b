export interface Sender {
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;
  readonly timeoutMs: number;
}

/** Why a message did not go out. It never holds the channel's address. */
export interface Undelivered {
  readonly why: string;
  /** It was turned away or never sent, and a later try may get through. */
  readonly retry: boolean;
}

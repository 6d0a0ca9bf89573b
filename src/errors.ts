/** A failure that a person can act on. Its message says what happened, then what to do. */
export class MoaiError extends Error {
  /** 2 is wrong usage or input; 3 is something that could not be done. */
  readonly exitCode: 2 | 3;

  constructor(message: string, exitCode: 2 | 3, options?: ErrorOptions) {
    super(message, options);
    this.name = 'MoaiError';
    this.exitCode = exitCode;
  }
}

export const badInput = (message: string, cause?: unknown) => new MoaiError(message, 2, { cause });

export const cannotDo = (message: string, cause?: unknown) => new MoaiError(message, 3, { cause });

/** Undefined where the input is missing, broken or not accepted, for a caller that need not say why. A bug still throws. */
export function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof MoaiError) return undefined;
    throw error;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The `code` of a system error, such as `ENOENT`. */
export const codeOf = (error: unknown): string | undefined =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;

/** Whether a failure comes, at bottom, of a full disk or quota. */
export const isDiskFull = (error: unknown): boolean =>
  error instanceof Error &&
  (/^(SQLITE_FULL|ENOSPC|EDQUOT)/.test(codeOf(error) ?? '') || isDiskFull(error.cause));

export const cannotWrite = (name: string, error: unknown) =>
  cannotDo(
    isDiskFull(error)
      ? `${name} cannot be written: the disk is full. Free some space, then try again.`
      : `${name} cannot be written (${messageOf(error)}). Check its folder and permissions.`,
    error,
  );

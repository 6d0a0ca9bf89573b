import { MoaiError } from '../errors.ts';

const name = 'StoreUnreachable';

/** The store may be sound, but gives no answer for now. */
export const unreachable = (message: string, cause?: unknown): MoaiError =>
  Object.assign(new MoaiError(message, 3, { cause }), { name });

/** Whether waiting may cure it, as it never cures damage or a refused login. */
export const isUnreachable = (error: unknown): boolean =>
  error instanceof Error && (error.name === name || isUnreachable(error.cause));

import { codeOf } from '../errors.ts';

const codes = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_VERIFY/;

/** Whether the cause of a failed `fetch` came before a byte of the request had left. */
export const neverConnected = (cause: unknown): boolean =>
  codes.test(codeOf(cause) ?? '') || Object(cause).syscall === 'connect';

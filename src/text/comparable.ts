import { isUtf8 } from 'node:buffer';

export const isText = (bytes: Buffer): boolean => isUtf8(bytes) && !bytes.includes(0);

/** git and editors add and drop carriage returns and byte order marks, which change no rule. */
export const comparable = (bytes: Buffer): Buffer =>
  isText(bytes) ? Buffer.from(new TextDecoder().decode(bytes).replaceAll('\r\n', '\n')) : bytes;

import { isUtf8 } from 'node:buffer';
import { badInput } from '../errors.ts';

/** UTF-8 bytes as text, without a byte order mark. */
export function decode(bytes: Uint8Array, label: string): string {
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw badInput(`${label} is not UTF-8 text: it is binary, or in another encoding. Save it as UTF-8.`);
  }
  return new TextDecoder().decode(bytes);
}

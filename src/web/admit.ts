import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export const newToken = (): string => randomBytes(32).toString('base64url');

/** Another name in Host means that a foreign site has pointed its own name at this machine. */
export function isLocal({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const own = ['127.0.0.1', 'localhost'].map(name => new URL(`http://${name}:${socket.localPort}`));
  return own.some(url => host === url.host && (origin === undefined || origin === url.origin));
}

/** In a header, since a cookie would also go to every other port on this machine. */
export function hasToken({ headers }: IncomingMessage, token: string): boolean {
  const given = Buffer.from(headers.authorization ?? '');
  const wanted = Buffer.from(`Bearer ${token}`);
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}

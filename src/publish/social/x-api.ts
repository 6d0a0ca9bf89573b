// A signed request to X.
import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import type { DestinationTo } from '../../project/config/destination.ts';
import { type OAuthKeys, oauthHeader } from './oauth.ts';
import { type Call, request } from './request.ts';
import type { Visit } from './service.ts';

export type Here = Visit<DestinationTo<'x'>, keyof OAuthKeys>;

export const id = z.string().regex(/^\d+$/);

export const withId = z.object({ data: z.object({ id }) });

export function ask<Reply>({ server, secrets }: Here, call: Call, shape: z.ZodType<Reply>) {
  const url = new URL(server.url + call.path);
  const nonce = randomBytes(16).toString('hex');
  const authorization = oauthHeader(call.body ? 'POST' : 'GET', url, secrets, nonce, server.now());
  return request(server, { ...call, headers: { authorization } }, shape);
}

import * as z from 'zod';
import { fold } from '../../text/fold.ts';
import { pacing } from './destination-pacing.ts';

const loopback = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

function isServer(written: string): boolean {
  if (!URL.canParse(written)) return false;
  const { protocol, hostname, origin, href } = new URL(written);
  return (
    href === `${origin}/` && (protocol === 'https:' || (protocol === 'http:' && loopback.test(hostname)))
  );
}

const url = () =>
  z
    .string('Name the server, such as "url: https://mastodon.example".')
    .overwrite(fold)
    .overwrite(written => (written.includes('://') ? written : `https://${written}`))
    .refine(
      isServer,
      'Name the server as https://HOST, with no path and no password. Plain http is only for this machine.',
    )
    .transform(written => new URL(written).origin);

const shared = () => ({
  /** Tells two accounts of one service apart. It is part of their variables' names. */
  account: z
    .string()
    .overwrite(fold)
    .regex(/^[a-z\d_]{1,30}$/, 'Use a short name of letters, digits and _, such as work.')
    .optional(),
  /** For each request. */
  timeoutSeconds: z.number().positive().max(120).default(60),
  ...pacing(),
});

export const mastodonSchema = () =>
  z.strictObject({
    to: z.literal('mastodon'),
    url: url(),
    visibility: z
      .string()
      .overwrite(fold)
      .pipe(z.enum(['public', 'unlisted', 'private']))
      .optional(),
    /** For a server that allows more than 500. */
    maxLength: z.int().positive().max(25_000).optional(),
    ...shared(),
  });

const handle = 'Name the account, such as "handle: name.bsky.social".';

export const blueskySchema = () =>
  z.strictObject({
    to: z.literal('bluesky'),
    url: url().default('https://bsky.social'),
    handle: z
      .string(handle)
      .overwrite(written => fold(written).replace(/^@/, ''))
      .regex(/^[a-z\d-]+(?:\.[a-z\d-]+)+$/, handle),
    ...shared(),
  });

export const xSchema = () =>
  z.strictObject({
    to: z.literal('x'),
    url: url().default('https://api.x.com'),
    /** For an account that may post more than 280. */
    maxLength: z.int().positive().max(25_000).optional(),
    ...shared(),
  });

import { randomInt } from 'node:crypto';
import * as z from 'zod';
import type { DestinationTo } from '../project/config/destination.ts';
import { hashOf } from '../text/hash.ts';
import type { Intent, Receipt } from './plan.ts';
import { facetsOf } from './social/facets.ts';
import { type Call, Failure, request } from './social/request.ts';
import { beforePosting, blobOf, socialKind, type Visit } from './social/service.ts';

type Here = Visit<DestinationTo<'bluesky'>, 'APP_PASSWORD'>;

const session = z.object({
  did: z.string().startsWith('did:'),
  accessJwt: z.string().min(1),
  refreshJwt: z.string().min(1),
});
const blob = z.object({
  $type: z.string(),
  ref: z.object({ $link: z.string() }),
  mimeType: z.string(),
  size: z.number(),
});
const stored = z.object({ uri: z.string() });
const collection = 'app.bsky.feed.post';

interface Prepared {
  readonly did: string;
  /** An account holds one record under a key, however often it is sent. */
  readonly rkey: string;
  readonly images: readonly { readonly alt: string; readonly image: z.infer<typeof blob> }[];
}

/** Bluesky allows an account few logins (30 in five minutes, at most 300 a day), so a session is kept, in memory only. */
const sessions = new Map<string, z.infer<typeof session>>();
const sessionKey = ({ options, secrets }: Here) => hashOf(options.url, options.handle, secrets.APP_PASSWORD);

async function logIn(here: Here) {
  const body = { identifier: here.options.handle, password: here.secrets.APP_PASSWORD };
  const fresh = await request(
    here.server,
    { path: '/xrpc/com.atproto.server.createSession', body },
    session,
  ).catch(error => {
    throw new Failure(beforePosting(error));
  });
  sessions.set(sessionKey(here), fresh);
  return fresh;
}

const sessionOf = (here: Here) => sessions.get(sessionKey(here)) ?? logIn(here);

async function write<Reply>(
  here: Here,
  call: Call,
  shape: z.ZodType<Reply>,
  lastCheck?: () => Promise<void>,
) {
  async function attempt() {
    const { accessJwt, refreshJwt } = await sessionOf(here);
    const server = { ...here.server, secrets: [...here.server.secrets, accessJwt, refreshJwt] };
    await lastCheck?.();
    return request(server, { ...call, headers: { authorization: `Bearer ${accessJwt}` } }, shape);
  }
  return attempt().catch(error => {
    if (!(error instanceof Failure) || error.outcome.is !== 'refused') throw error;
    sessions.delete(sessionKey(here));
    if (error.code !== 'ExpiredToken' && error.code !== 'InvalidToken') throw error;
    return attempt();
  });
}

/** A post's key is a TID: microseconds, then ten bits that tell writers apart, in sortable base 32. */
function newRecordKey(now: number): string {
  const value = ((BigInt(Math.floor(now)) * 1000n) << 10n) + BigInt(randomInt(1000 << 10));
  const digits = value.toString(32).padStart(13, '0');
  return digits.replace(/./g, digit => '234567abcdefghijklmnopqrstuvwxyz'.charAt(Number.parseInt(digit, 32)));
}

async function prepare(here: Here): Promise<Prepared> {
  const { did } = await sessionOf(here);
  const images = [];
  for (const image of here.post.images) {
    const call = { path: '/xrpc/com.atproto.repo.uploadBlob', body: blobOf(image) };
    images.push({ alt: image.alt, image: (await write(here, call, z.object({ blob }))).blob });
  }
  return { did, rkey: newRecordKey(here.server.now()), images };
}

function receiptOf({ did, rkey }: Prepared): Receipt {
  const url = `https://bsky.app/profile/${did}/post/${rkey}`;
  return { text: `Posted to Bluesky as ${url}.`, id: `at://${did}/${collection}/${rkey}`, url };
}

async function find({ server }: Here, { data }: Intent<Prepared>): Promise<Receipt | undefined> {
  const query = new URLSearchParams({ repo: data.did, collection, rkey: data.rkey });
  try {
    await request(server, { path: `/xrpc/com.atproto.repo.getRecord?${query}` }, stored);
    return receiptOf(data);
  } catch (error) {
    if (error instanceof Failure && error.code === 'RecordNotFound') return undefined;
    throw error;
  }
}

export const bluesky = socialKind<Here['options'], 'APP_PASSWORD', Prepared>({
  title: 'Bluesky',
  name: ({ handle }) => `bluesky:${handle}`,
  secrets: ['APP_PASSWORD'],
  rejectsDuplicatesMs: Infinity,
  prepare,
  find,
  async send(here, { at, data }, lastCheck) {
    const { text } = here.post;
    const { did, rkey, images } = data;
    const embed = images.length > 0 ? { $type: 'app.bsky.embed.images', images } : undefined;
    const record = {
      $type: collection,
      text,
      facets: facetsOf(text),
      embed,
      createdAt: new Date(at).toISOString(),
    };
    const body = { repo: did, collection, rkey, record };
    await write(here, { path: '/xrpc/com.atproto.repo.createRecord', body }, stored, lastCheck);
    return receiptOf(data);
  },
});

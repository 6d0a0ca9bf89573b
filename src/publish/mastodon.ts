import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Attachment } from '../pipeline/post.ts';
import type { DestinationTo } from '../project/config/destination.ts';
import type { Intent, Receipt } from './plan.ts';
import { type Call, Failure, request } from './social/request.ts';
import { accountName, formWith, socialKind, type Visit } from './social/service.ts';

type Here = Visit<DestinationTo<'mastodon'>, 'ACCESS_TOKEN'>;

interface Prepared {
  readonly account: string;
  /** The account's newest post beforehand. A look-up reads on from it, and so trusts no clock. */
  readonly after?: string;
  readonly media: readonly string[];
}

const id = z.string().regex(/^\w+$/);
const attachment = z.object({ id, url: z.string().nullish() });
const status = attachment.extend({
  edited_at: z.string().nullish(),
  media_attachments: z.array(attachment).default([]),
});
const pageSize = 40;

const ask = <Reply>({ server, secrets }: Here, call: Call, shape: z.ZodType<Reply>) =>
  request(
    server,
    { ...call, headers: { ...call.headers, authorization: `Bearer ${secrets.ACCESS_TOKEN}` } },
    shape,
  );

const statusesOf = (here: Here, account: string, query: string) =>
  ask(here, { path: `/api/v1/accounts/${account}/statuses?exclude_reblogs=true&${query}` }, z.array(status));

const receiptOf = ({ id, url }: z.infer<typeof attachment>): Receipt => ({
  text: `Posted to Mastodon as ${url ?? id}.`,
  id,
  url: url ?? undefined,
});

async function upload(here: Here, image: Attachment): Promise<string> {
  const body = formWith('file', image, { description: image.alt });
  const media = await ask(here, { path: '/api/v2/media', body }, attachment);
  // It has no address until it is processed, and a post that shows it before then is refused.
  for (let { url } = media, wait = 250; !url; wait *= 2) {
    if (wait > 30_000) throw new Failure({ is: 'later', why: `Mastodon is still processing ${image.ref}.` });
    await sleep(wait, undefined, { signal: here.server.signal });
    // Meanwhile the answer is a 206, which may have no body.
    url = (await ask(here, { path: `/api/v1/media/${media.id}` }, attachment.optional()))?.url;
  }
  return media.id;
}

async function prepare(here: Here): Promise<Prepared> {
  const account = await ask(here, { path: '/api/v1/accounts/verify_credentials' }, z.object({ id }));
  const media: string[] = [];
  for (const image of here.post.images) media.push(await upload(here, image));
  const [newest] = await statusesOf(here, account.id, 'limit=1');
  return { account: account.id, after: newest?.id, media };
}

async function find(here: Here, { data }: Intent<Prepared>): Promise<Receipt | undefined> {
  const since = await statusesOf(here, data.account, `limit=${pageSize}&min_id=${data.after ?? 0}`);
  for (const each of since.toReversed()) {
    if (each.media_attachments.map(media => media.id).join() !== data.media.join()) continue;
    // A status holds HTML. Its source is the text as it was sent.
    const source = await ask(
      here,
      { path: `/api/v1/statuses/${each.id}/source` },
      z.object({ text: z.string() }),
    );
    if (source.text.trim() === here.post.text) return receiptOf(each);
  }
  if (since.length < pageSize && !since.some(each => each.edited_at)) return undefined;
  throw new Failure({ is: 'unknown', why: 'The Mastodon account has changed too much since then to tell.' });
}

export const mastodon = socialKind<Here['options'], 'ACCESS_TOKEN', Prepared>({
  title: 'Mastodon',
  name: accountName,
  secrets: ['ACCESS_TOKEN'],
  // The server keeps a key for an hour.
  rejectsDuplicatesMs: 50 * 60_000,
  prepare,
  find,
  async send(here, intent, lastCheck) {
    // The key is kept only once a post is complete, so it does not cover one that was stored and then failed.
    const earlier = await find(here, intent).catch(error => {
      throw error instanceof Failure ? new Failure({ is: 'unknown', why: error.message }) : error;
    });
    if (earlier) return earlier;
    const body = {
      status: here.post.text,
      media_ids: intent.data.media,
      visibility: here.options.visibility,
    };
    await lastCheck();
    const headers = { 'idempotency-key': intent.key };
    return receiptOf(await ask(here, { path: '/api/v1/statuses', headers, body }, attachment));
  },
});

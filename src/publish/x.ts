import * as z from 'zod';
import type { Intent, Receipt } from './plan.ts';
import type { OAuthKeys } from './social/oauth.ts';
import { Failure } from './social/request.ts';
import { accountName, socialKind } from './social/service.ts';
import { ask, type Here, id, withId } from './social/x-api.ts';
import { upload } from './social/x-media.ts';

interface Prepared {
  readonly media: readonly string[];
}

const shortLink = z.object({
  url: z.string(),
  expanded_url: z.string().optional(),
  media_key: z.string().optional(),
});
const worded = z.object({
  text: z.string(),
  entities: z.object({ urls: z.array(shortLink).optional() }).optional(),
});
const tweet = worded.extend({
  id,
  note_tweet: worded.optional(),
  attachments: z.object({ media_keys: z.array(z.string()).optional() }).optional(),
});
const timeline = z.object({ data: z.array(tweet).default([]), meta: z.object({ result_count: z.number() }) });

/** How far X's clock may be from ours, and how long a post may take to reach the timeline. */
const slackMs = 5 * 60_000;

function receiptOf(id: string): Receipt {
  const url = `https://x.com/i/status/${id}`;
  return { text: `Posted to X as ${url}.`, id, url };
}

/** X gives a bare domain a scheme. */
const comparable = (text: string) => text.normalize().replace(/https?:\/\/|\s/gi, '');

/** X shortens links, adds one for the images, and escapes three characters. */
function asWritten({ text, entities }: z.infer<typeof worded>): string {
  const plain = text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
  return (entities?.urls ?? []).reduce(
    (rest, link) => rest.replace(link.url, () => (link.media_key ? '' : (link.expanded_url ?? link.url))),
    plain,
  );
}

async function find(here: Here, { at, data }: Intent<Prepared>): Promise<Receipt | undefined> {
  const me = await ask(here, { path: '/2/users/me' }, withId);
  const query = new URLSearchParams({
    start_time: new Date(at - slackMs).toISOString().replace(/\.\d+/, ''),
    max_results: '100',
    'tweet.fields': 'attachments,entities,note_tweet',
  });
  const since = await ask(here, { path: `/2/users/${me.data.id}/tweets?${query}` }, timeline);
  const found = since.data.find(
    each =>
      comparable(asWritten(each.note_tweet ?? each)) === comparable(here.post.text) &&
      data.media.every(media => each.attachments?.media_keys?.some(key => key.endsWith(`_${media}`))),
  );
  if (found) return receiptOf(found.id);
  // Any other post might be this one, rewritten in a way that is not known here.
  if (since.meta.result_count === 0 && here.server.now() >= at + slackMs) return undefined;
  throw new Failure({
    is: 'unknown',
    why: "The post is not in the account's timeline, but X may yet show it.",
  });
}

export const x = socialKind<Here['options'], keyof OAuthKeys, Prepared>({
  title: 'X',
  name: accountName,
  secrets: ['API_KEY', 'API_SECRET', 'ACCESS_TOKEN', 'ACCESS_TOKEN_SECRET'],
  // X refuses a repeated text, but does not say for how long, so nothing rests on that.
  rejectsDuplicatesMs: 0,
  find,
  async prepare(here) {
    const media: string[] = [];
    for (const image of here.post.images) media.push(await upload(here, image));
    return { media };
  },
  async send(here, { data }, lastCheck) {
    const media = data.media.length > 0 ? { media_ids: data.media } : undefined;
    await lastCheck();
    const reply = await ask(here, { path: '/2/tweets', body: { text: here.post.text, media } }, withId);
    return receiptOf(reply.data.id);
  },
});

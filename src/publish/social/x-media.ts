// Uploads an image to X, for a post to show.
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Attachment } from '../../pipeline/post.ts';
import { type Call, Failure } from './request.ts';
import { formWith } from './service.ts';
import { ask, type Here, withId } from './x-api.ts';

const progress = z.object({
  data: z.object({
    processing_info: z.object({ state: z.string(), check_after_secs: z.number().default(1) }).optional(),
  }),
});

const longestWaitSeconds = 60;

async function uploadStill(here: Here, image: Attachment): Promise<string> {
  const body = formWith('media', image, { media_category: 'tweet_image' });
  return (await ask(here, { path: '/2/media/upload', body }, withId)).data.id;
}

/** X takes an animation only by its upload in steps, and processes it before a post may show it. */
async function uploadGif(here: Here, image: Attachment): Promise<string> {
  const body = { media_type: 'image/gif', media_category: 'tweet_gif', total_bytes: image.bytes.length };
  const { id } = (await ask(here, { path: '/2/media/upload/initialize', body }, withId)).data;
  const segment = formWith('media', image, { segment_index: '0' });
  await ask(here, { path: `/2/media/upload/${id}/append`, body: segment }, z.unknown());
  let call: Call = { path: `/2/media/upload/${id}/finalize`, body: {} };
  for (let waited = 0; waited <= longestWaitSeconds; ) {
    const { processing_info: info } = (await ask(here, call, progress)).data;
    if (!info || info.state === 'succeeded') return id;
    if (info.state === 'failed') {
      const why = `X could not process ${image.ref}. Replace it, and submit the draft again.`;
      throw new Failure({ is: 'refused', why });
    }
    const seconds = Math.min(Math.max(info.check_after_secs, 0.25), longestWaitSeconds);
    await sleep(seconds * 1000, undefined, { signal: here.server.signal });
    waited += seconds;
    call = { path: `/2/media/upload?command=STATUS&media_id=${id}` };
  }
  throw new Failure({ is: 'later', why: `X is still processing ${image.ref}.` });
}

/** Returns the id by which a post names the image. */
export async function upload(here: Here, image: Attachment): Promise<string> {
  const id = await (image.format === 'gif' ? uploadGif : uploadStill)(here, image);
  const body = { id, metadata: { alt_text: { text: image.alt } } };
  if (image.alt) await ask(here, { path: '/2/media/metadata', body }, z.unknown());
  return id;
}

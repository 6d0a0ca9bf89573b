import twitterText from 'twitter-text';
import { oauthHeader } from '../../../src/publish/social/oauth.ts';
import { jsonOf, type Options, ok, type Request, type StoredPost, serve, uploadOf } from './serve.ts';

const keys = {
  API_KEY: 'loopback-x-consumer',
  API_SECRET: 'loopback-x-consumer-proof',
  ACCESS_TOKEN: '7-loopback-x-user',
  ACCESS_TOKEN_SECRET: 'loopback-x-user-proof',
};

const refuse = (status: number, detail: string) => ok({ title: 'Problem', status, detail }, status);

function tweetOf({ id, text, images }: StoredPost) {
  const links = twitterText
    .extractUrls(text)
    .map((written, at) => ({ written, url: `https://t.co/link${at}` }));
  const pictures = images.map(image => ({ url: 'https://t.co/photo', media_key: `3_${image.id}` }));
  const short = links.reduce((rest, { written, url }) => rest.replace(written, url), text);
  const urls = links.map(({ written, url }) => ({
    url,
    expanded_url: written.includes('://') ? written : `http://${written}`,
  }));
  return {
    id,
    text:
      short.replaceAll('&', '&amp;').replaceAll('<', '&lt;') +
      (images.length > 0 ? ' https://t.co/photo' : ''),
    entities: { urls: [...urls, ...pictures] },
    attachments: { media_keys: pictures.map(picture => picture.media_key) },
  };
}

/** With `canRead: false` it is a plan that may post and not read. */
export async function xServer({ now = Date.now, canRead = true }: Options & { canRead?: boolean } = {}) {
  const env = Object.fromEntries(Object.entries(keys).map(([name, value]) => [`X_${name}`, value]));
  const posts: StoredPost[] = [];
  const media: { id: string; alt: string; bytes: Buffer }[] = [];
  const gif = { id: '16', alt: '', bytes: Buffer.alloc(0) };
  const nonces = new Set<string>();

  function isSigned({ route, url, headers: { authorization = '' } }: Request): boolean {
    const [, nonce = '', seconds] = /nonce="(\w+)".*timestamp="(\d+)"/.exec(authorization) ?? [];
    if (nonces.has(nonce)) return false;
    nonces.add(nonce);
    return authorization === oauthHeader(route.replace(/ .*/, ''), url, keys, nonce, Number(seconds) * 1000);
  }

  function create(request: Request) {
    const { text, media: shown } = jsonOf(request);
    const ids: string[] = shown?.media_ids ?? [];
    const images = media.filter(({ id }) => ids.includes(id));
    if (ids.length > 4 || images.length < ids.length || (!text && !shown))
      return refuse(400, 'One or more parameters to your request was invalid.');
    if (twitterText.parseTweet(text).weightedLength > 280)
      return refuse(403, 'You are not permitted to perform this action.');
    if (!shown && posts.some(post => post.text === text && now() - post.at < 3_600_000)) {
      return refuse(403, 'You are not allowed to create a Tweet with duplicate content.');
    }
    const post = { id: String(1001 + posts.length), text, at: now(), images };
    posts.push(post);
    return ok({ data: { id: post.id, text: tweetOf(post).text } }, 201);
  }

  async function upload(request: Request) {
    const { form, bytes } = await uploadOf(request, 'media');
    if (!bytes || bytes.length > 5 * 2 ** 20 || form.get('media_category') !== 'tweet_image')
      return refuse(400, 'Invalid media');
    if (bytes.includes('GIF8')) return refuse(400, 'Invalid media');
    const id = String(media.length + 1);
    media.push({ id, alt: '', bytes });
    return ok({ data: { id, media_key: `3_${id}`, expires_after_secs: 86_400 } });
  }

  /** The steps by which a GIF arrives. It can be posted only once its processing has been seen to end. */
  async function uploadInSteps(request: Request) {
    const step = request.route.split('/').at(-1);
    if (step === 'initialize') {
      if (jsonOf(request).media_category !== 'tweet_gif') return refuse(400, 'Invalid media');
      return ok({ data: { id: gif.id } });
    }
    if (step === 'append') {
      gif.bytes = (await uploadOf(request, 'media')).bytes ?? gif.bytes;
      return ok(undefined, 204);
    }
    if (step === 'finalize')
      return ok({ data: { processing_info: { state: 'pending', check_after_secs: 0 } } });
    media.push(gif);
    return ok({ data: { processing_info: { state: 'succeeded' } } });
  }

  function describe(request: Request) {
    const { id, metadata } = jsonOf(request);
    const image = media.find(each => each.id === id);
    if (!image || [...metadata.alt_text.text].length > 1000) return refuse(400, 'Invalid metadata');
    image.alt = metadata.alt_text.text;
    return ok({ data: { id } });
  }

  function answer(request: Request) {
    const { route, url } = request;
    if (!isSigned(request)) return refuse(401, 'Unauthorized');
    if (route === 'POST /2/tweets') return create(request);
    if (route === 'POST /2/media/upload') return upload(request);
    if (route.includes(' /2/media/upload')) return uploadInSteps(request);
    if (route === 'POST /2/media/metadata') return describe(request);
    if (route === 'GET /2/users/me') return ok({ data: { id: '7', username: 'writer' } });
    if (route !== 'GET /2/users/7/tweets') return refuse(404, 'Not Found');
    if (!canRead) return refuse(403, 'This endpoint needs a different level of access.');
    const since = Date.parse(url.searchParams.get('start_time') ?? '');
    const data = posts
      .filter(({ at }) => at >= since)
      .slice(-100)
      .reverse()
      .map(tweetOf);
    return ok({ ...(data.length > 0 && { data }), meta: { result_count: data.length } });
  }

  const limited = () => ({
    'x-rate-limit-remaining': '0',
    'x-rate-limit-reset': String(Math.ceil(now() / 1000) + 60),
  });
  const server = await serve({ posting: 'POST /2/tweets', answer, limited });
  return {
    ...server,
    env,
    posts,
    destination: { to: 'x', url: server.url },
    lookingUp: 'GET /2/users/7/tweets',
  };
}

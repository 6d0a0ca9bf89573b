import { randomUUID } from 'node:crypto';
import { graphemes, jsonOf, type Options, ok, type Request, type StoredPost, serve } from './serve.ts';

interface Facet {
  readonly index: { readonly byteStart: number; readonly byteEnd: number };
  readonly features: readonly { readonly $type: string; readonly uri?: string; readonly tag?: string }[];
}

const did = 'did:plc:loopbackwriter';
const handle = 'writer.example.com';
const refuse = (status: number, error: string, message: string) => ok({ error, message }, status);

function fits(text: string, { index, features }: Facet): boolean {
  const covered = Buffer.from(text).subarray(index.byteStart, index.byteEnd).toString();
  return features.every(({ $type, uri, tag = '' }) =>
    $type === 'app.bsky.richtext.facet#link'
      ? covered === uri
      : covered.slice(1) === tag && graphemes(tag) <= 64,
  );
}

export async function blueskyServer({ now = Date.now }: Options = {}) {
  const env = { BLUESKY_APP_PASSWORD: `loopback-${randomUUID()}` };
  const posts: (StoredPost & { facets: Facet[] })[] = [];
  const blobs: Buffer[] = [];
  const logins: { token: string; at: number }[] = [];
  const uriOf = (rkey: string) => `at://${did}/app.bsky.feed.post/${rkey}`;
  const limited = () => ({
    'ratelimit-remaining': '0',
    'ratelimit-reset': String(Math.ceil(now() / 1000) + 60),
  });

  function logIn(request: Request) {
    const { identifier, password } = jsonOf(request);
    const within = (ms: number) => logins.filter(({ at }) => now() - at < ms).length;
    if (within(300_000) >= 30 || within(86_400_000) >= 300) {
      return { ...refuse(429, 'RateLimitExceeded', 'Rate Limit Exceeded'), headers: limited() };
    }
    if (identifier !== handle || password !== env.BLUESKY_APP_PASSWORD) {
      return refuse(401, 'AuthenticationRequired', 'Invalid identifier or password');
    }
    const token = `session-${randomUUID()}`;
    logins.push({ token, at: now() });
    return ok({ did, handle, accessJwt: token, refreshJwt: `refresh-${randomUUID()}` });
  }

  function create(request: Request) {
    const { repo, collection, rkey, record } = jsonOf(request);
    const { text, facets = [], embed, createdAt } = record;
    const images = (embed?.images ?? []).map(
      ({ alt, image }: { alt: string; image: { ref: { $link: string } } }) => ({
        id: image.ref.$link,
        alt,
        bytes: blobs[Number(image.ref.$link.replace('bafkrei', ''))],
      }),
    );
    const isValid =
      repo === did &&
      collection === record.$type &&
      /^[2-7a-j][2-7a-z]{12}$/.test(rkey) &&
      Date.parse(createdAt) >= 0 &&
      graphemes(text) <= 300 &&
      Buffer.byteLength(text) <= 3000 &&
      facets.every((facet: Facet) => fits(text, facet)) &&
      images.length <= 4 &&
      images.every(({ bytes }: { bytes?: Buffer }) => bytes && bytes.length <= 1_000_000);
    if (!isValid) return refuse(400, 'InvalidRequest', 'Invalid app.bsky.feed.post record');
    if (posts.some(({ id }) => id === rkey))
      return refuse(500, 'InternalServerError', 'Internal Server Error');
    posts.push({ id: rkey, text, at: now(), images, facets });
    return ok({ uri: uriOf(rkey), cid: 'bafyrei' });
  }

  function answer(request: Request) {
    const { route, headers, url, body } = request;
    if (route === 'POST /xrpc/com.atproto.server.createSession') return logIn(request);
    if (route === 'GET /xrpc/com.atproto.repo.getRecord') {
      const post = posts.find(({ id }) => id === url.searchParams.get('rkey'));
      return post
        ? ok({ uri: uriOf(post.id), value: { text: post.text } })
        : refuse(400, 'RecordNotFound', 'Could not locate record');
    }
    const login = logins.find(({ token }) => headers.authorization === `Bearer ${token}`);
    if (!login) return refuse(400, 'InvalidToken', 'Token could not be verified');
    if (now() - login.at > 7_200_000) return refuse(400, 'ExpiredToken', 'Token has expired');
    if (route === 'POST /xrpc/com.atproto.repo.createRecord') return create(request);
    if (route !== 'POST /xrpc/com.atproto.repo.uploadBlob') return refuse(501, 'MethodNotImplemented', route);
    const ref = { $link: `bafkrei${blobs.push(body) - 1}` };
    return ok({ blob: { $type: 'blob', ref, mimeType: headers['content-type'], size: body.length } });
  }

  const server = await serve({ posting: 'POST /xrpc/com.atproto.repo.createRecord', answer, limited });
  const destination = { to: 'bluesky', url: server.url, handle };
  return { ...server, env, posts, logins, destination, lookingUp: 'GET /xrpc/com.atproto.repo.getRecord' };
}

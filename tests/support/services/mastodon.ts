import {
  type Fault,
  graphemes,
  jsonOf,
  type Options,
  ok,
  type Request,
  type StoredPost,
  serve,
  uploadOf,
} from './serve.ts';

const refuse = (status: number, error: string) => ok({ error }, status);

export async function mastodonServer({ now = Date.now }: Options = {}) {
  const env = { MASTODON_ACCESS_TOKEN: 'loopback/mastodon+credential' };
  const posts: (StoredPost & { visibility: string })[] = [];
  const media: { id: string; alt: string; bytes: Buffer; processed: boolean }[] = [];
  const keys = new Map<unknown, StoredPost>();
  const statusOf = ({ id, text, images }: StoredPost) => ({
    id,
    url: `https://mastodon.example/@writer/${id}`,
    content: `<p>${text.replaceAll('<', '&lt;')}</p>`,
    edited_at: null,
    media_attachments: images.map(image => ({ id: image.id })),
  });

  function create(request: Request, fault?: Fault) {
    const key = request.headers['idempotency-key'];
    const earlier = keys.get(key);
    if (earlier && now() - earlier.at < 3_600_000) return ok(statusOf(earlier));
    const { status: text, media_ids: ids = [], visibility = 'public' } = jsonOf(request);
    const images = media.filter(({ id }) => ids.includes(id));
    const counted = text.replace(/https?:\/\/[!-~]+/g, 'x'.repeat(23)).replace(/(@\w+)@[\w.-]+/g, '$1');
    if (graphemes(counted) > 500)
      return refuse(422, 'Validation failed: Text character limit of 500 exceeded');
    if (!text && images.length === 0) return refuse(422, "Validation failed: Text can't be blank");
    if (ids.length > 4) return refuse(422, 'Cannot attach more than 4 files');
    if (images.some(image => !image.processed))
      return refuse(422, 'Cannot attach files that have not finished processing.');
    const post = { id: String(1001 + posts.length), text, at: now(), images, visibility };
    posts.push(post);
    // Mastodon keeps the key as its last step.
    if (key && fault !== 'error-after-storing') keys.set(key, post);
    return ok(statusOf(post));
  }

  async function upload(request: Request) {
    const { form, bytes } = await uploadOf(request, 'file');
    const alt = String(form.get('description') ?? '');
    if (!bytes || bytes.length > 16 * 2 ** 20 || [...alt].length > 1500)
      return refuse(422, 'Validation failed');
    const id = String(media.length + 1);
    media.push({ id, alt, bytes, processed: false });
    return ok({ id, url: null }, 202);
  }

  function list({ url: { searchParams } }: Request) {
    const limit = Math.min(40, Number(searchParams.get('limit') ?? 20));
    const after = searchParams.get('min_id');
    const page = after
      ? posts.filter(({ id }) => Number(id) > Number(after)).slice(0, limit)
      : posts.slice(-limit);
    return ok(page.reverse().map(statusOf));
  }

  function answer(request: Request, fault?: Fault) {
    const { route, headers } = request;
    if (headers.authorization !== `Bearer ${env.MASTODON_ACCESS_TOKEN}`)
      return refuse(401, 'The access token is invalid');
    if (route === 'POST /api/v1/statuses') return create(request, fault);
    if (route === 'POST /api/v2/media') return upload(request);
    if (route === 'GET /api/v1/accounts/verify_credentials') return ok({ id: '7', acct: 'writer' });
    if (route === 'GET /api/v1/accounts/7/statuses') return list(request);
    const post = posts.find(({ id }) => route === `GET /api/v1/statuses/${id}/source`);
    if (post) return ok({ id: post.id, text: post.text });
    const image = media.find(({ id }) => route === `GET /api/v1/media/${id}`);
    if (!image) return refuse(404, 'Record not found');
    image.processed = true;
    return ok({ id: image.id, url: `https://mastodon.example/media/${image.id}` });
  }

  const limited = () => ({
    'x-ratelimit-remaining': '0',
    'x-ratelimit-reset': new Date(now() + 60_000).toISOString(),
  });
  const server = await serve({ posting: 'POST /api/v1/statuses', answer, limited });
  const destination = { to: 'mastodon', url: server.url };
  return { ...server, env, posts, destination, lookingUp: 'GET /api/v1/accounts/7/statuses' };
}

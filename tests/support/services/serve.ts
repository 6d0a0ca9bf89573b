// A loopback server that records posts and goes wrong on request. Each service brings its own routes.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Request {
  /** `POST /api/v1/statuses` */
  readonly route: string;
  readonly url: URL;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

export interface Reply {
  readonly status: number;
  readonly json: unknown;
  readonly headers?: Record<string, string>;
}

export interface StoredPost {
  readonly id: string;
  readonly text: string;
  readonly at: number;
  readonly images: readonly { readonly id: string; readonly alt: string; readonly bytes: Buffer }[];
}

export type Fault =
  /** Nothing is stored. An error's body echoes the request's credentials. */
  | 401
  | 429
  | 500
  | 'hang'
  | Reply
  /** The request is carried out first. */
  | 'dropped-reply'
  | 'error-after-storing'
  | 'hang-after-storing'
  /** Awaited on either side of storing. If `before` returns 'lose', the request never arrives. */
  | { readonly before?: () => unknown; readonly after?: () => unknown };

export interface Options {
  /** Give the server the same clock as the project. */
  readonly now?: () => number;
}

interface Routes {
  /** The route that publishes. */
  readonly posting: string;
  readonly answer: (request: Request, fault?: Fault) => Reply | Promise<Reply>;
  /** The headers of a 429 that lasts a minute. */
  readonly limited: () => Record<string, string>;
}

export const ok = (json: unknown, status = 200): Reply => ({ status, json });

export const jsonOf = ({ body }: Request) => JSON.parse(body.toString());

export async function uploadOf({ body, headers }: Request, field: string) {
  const form = await new Response(body, {
    headers: { 'content-type': headers['content-type'] ?? '' },
  }).formData();
  const file = form.get(field);
  const isImage = file instanceof Blob && /^image\/(?:png|jpeg|gif|webp)$/.test(file.type);
  return { form, bytes: isImage ? Buffer.from(await file.arrayBuffer()) : undefined };
}

export const graphemes = (text: string) => [...new Intl.Segmenter().segment(text)].length;

export async function serve({ posting, answer, limited }: Routes) {
  const requests: Request[] = [];
  const faults = new Map<string, (Fault | undefined)[]>();

  async function replyTo(request: Request, fault?: Fault): Promise<Reply | 'drop' | 'hang'> {
    const echo = { error: `Failed for ${request.headers.authorization ?? request.body}` };
    if (typeof fault === 'number')
      return { status: fault, json: echo, headers: fault === 429 ? limited() : {} };
    if (fault === 'hang' || (typeof fault === 'object' && 'status' in fault)) return fault;
    const hooks = typeof fault === 'object' ? fault : {};
    if ((await hooks.before?.()) === 'lose') return 'drop';
    const reply = await answer(request, fault);
    await hooks.after?.();
    if (fault === 'dropped-reply') return 'drop';
    if (fault === 'hang-after-storing') return 'hang';
    return fault === 'error-after-storing' ? ok(echo, 500) : reply;
  }

  async function handle(incoming: IncomingMessage, response: ServerResponse) {
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const url = new URL(incoming.url ?? '', `http://${incoming.headers.host}`);
    const request = { route: `${incoming.method} ${url.pathname}`, url, headers: incoming.headers, body };
    requests.push(request);
    const reply = await replyTo(request, faults.get(request.route)?.shift());
    if (reply === 'drop') response.destroy();
    if (typeof reply === 'string') return;
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
    response.end(JSON.stringify(reply.json));
  }

  const server = createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  /** Queues a fault for the next request to a route, by default the one that publishes. */
  const fail = (fault: Fault | undefined, route = posting) => {
    faults.set(route, [...(faults.get(route) ?? []), fault]);
  };
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    posting,
    requests,
    fail,
    close,
  };
}

import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { cannotDo, codeOf, MoaiError, messageOf } from '../errors.ts';
import { onPage } from '../operator/next-steps.ts';
import { packageFile } from '../setup/package-files.ts';
import { hasToken, isLocal, newToken } from './admit.ts';
import { openApi } from './api.ts';
import { json, type Reply, refusal, send } from './reply.ts';

export interface WebServer {
  /** The token is in its fragment, which a browser sends to no server and puts in no Referer. */
  readonly url: string;
  readonly port: number;
  /** Settles when a page has first shown the token. */
  readonly visited: Promise<unknown>;
  close(): Promise<void>;
}

/** The same for every project, and so the only things served without the token. */
const assets = [
  ['/', 'index.html', 'text/html'],
  ['/main.js', 'main.js', 'text/javascript'],
  ['/style.css', 'style.css', 'text/css'],
  ['/icon.svg', 'icon.svg', 'image/svg+xml'],
] as const;

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening').catch(error => {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${messageOf(error)})`;
    throw cannotDo(
      `Port ${port} ${cause}. Name another with --port, or take any free one with --port 0.`,
      error,
    );
  });
  return (server.address() as AddressInfo).port;
}

export async function serveWeb(root: string, env: NodeJS.ProcessEnv, wantedPort: number): Promise<WebServer> {
  const token = newToken();
  const api = openApi(root, env);
  const files = new Map<string, Reply>(
    assets.map(([path, name, type]) => [
      `GET ${path}`,
      { status: 200, type, body: packageFile(`dist/web/${name}`) },
    ]),
  );

  async function answer(request: IncomingMessage): Promise<Reply> {
    if (!isLocal(request)) return refusal(403, 'This server answers only its own page.');
    const [path, query] = (request.url ?? '').split('?');
    const name = `${request.method} ${path}`;
    const file = files.get(name);
    if (file) return file;
    if (!hasToken(request, token))
      return refusal(401, 'The token is missing or out of date. Open the address that "moai web" printed.');
    server.emit('visit');
    const route = api.routes.get(name);
    return route ? json(await route(new URLSearchParams(query))) : refusal(404, 'There is no such address.');
  }

  const server = createServer((request, response) =>
    answer(request)
      .catch(error => refusal(error instanceof MoaiError ? 409 : 500, onPage(messageOf(error))))
      .then(reply => send(response, reply)),
  );
  const port = await listen(server, wantedPort);
  return {
    url: `http://127.0.0.1:${port}/#token=${token}`,
    port,
    visited: once(server, 'visit'),
    async close() {
      server.close();
      server.closeAllConnections();
      await api.close();
    },
  };
}

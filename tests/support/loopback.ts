import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

/** A page of the test's own, which counts who reaches it. */
export async function loopbackPage() {
  let visits = 0;
  const server = createServer((_, response) => response.end('the page')).on('connection', () => visits++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, visits: () => visits };
}

/** `node fetch.cjs URL [METHOD]` asks directly and through the sandbox's proxy, and prints both answers. */
export const fetchScript = `
const http = require('http'), [url, method] = process.argv.slice(2);
const ask = (way, options) => http
  .request({ method, ...options }, reply => reply.on('data', body => console.log(way, reply.statusCode, String(body))))
  .on('error', error => console.log(way, error.code)).end();
const target = new URL(url), proxy = new URL(process.env.HTTP_PROXY);
const login = btoa(decodeURIComponent(proxy.username + ':' + proxy.password));
ask('direct', { host: target.hostname, port: target.port, path: target.pathname });
ask('proxy', { host: proxy.hostname, port: proxy.port, path: url, headers: { host: target.host, 'proxy-authorization': 'Basic ' + login } });
`;

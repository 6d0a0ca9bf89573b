// The way in for the hooks of a session that moai started. No process starts for a call.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { HookAddress } from '../claude/gated-command.ts';
import {
  block,
  type HookAnswer,
  type HookPayload,
  parsePayload,
  payloadLimit,
  runsChecks,
} from '../claude/hook-wire.ts';
import { permissionAnswer } from '../claude/permission-wire.ts';
import { cannotDo, messageOf } from '../errors.ts';
import { closedGate, isHookEvent } from '../gates/answer-hook.ts';

export interface Hook {
  /** `gone` aborts when the client no longer waits for the answer. */
  readonly answer: (payload: HookPayload, gone: AbortSignal) => HookAnswer | Promise<HookAnswer>;
  /** It may wait for a person. */
  readonly waits?: boolean;
}

export type Hooks = Readonly<Record<string, Hook>>;

const quickSeconds = 60;

/** Three weeks, which is near the most that a timer holds. Past it the call is denied. */
const patientSeconds = 21 * 86_400;

/** The client shows the reason only in a 200. */
function refusal(event: string, error: unknown): HookAnswer {
  if (isHookEvent(event)) return closedGate(event, error);
  const message = messageOf(error);
  return event === 'PermissionRequest' ? permissionAnswer({ behavior: 'deny', message }) : block(message);
}

/** Keeps just enough of an oversized body to show that it is one. The rest is read, or the answer would be lost. */
async function readBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  request.on('data', (chunk: Buffer) => {
    if (size <= payloadLimit) chunks.push(chunk);
    size += chunk.length;
  });
  await once(request, 'end');
  return Buffer.concat(chunks);
}

/** Its token lets the holder ask. No route answers a request. */
export async function startHookListener(hooks: Hooks, onCall: () => void) {
  const token = randomBytes(32).toString('hex');
  const expected = Buffer.from(`Bearer ${token}`);
  const answering = new Set<Promise<unknown>>();

  async function answer(event: string, request: IncomingMessage, gone: AbortSignal): Promise<HookAnswer> {
    const given = Buffer.from(request.headers.authorization ?? '');
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw cannotDo("The hook call lacks this session's token. Start the session again.");
    }
    onCall();
    const hook = Object.hasOwn(hooks, event) ? hooks[event] : undefined;
    if (!hook) throw cannotDo('This address serves only the hooks of one session.');
    return hook.answer(parsePayload(await readBody(request)), gone);
  }

  // With no idle timeout, a connection is never closed just as the client uses it again.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const event = request.url?.slice(1) ?? '';
    const gone = new AbortController();
    response.on('close', () => response.writableEnded || gone.abort());
    const work = answer(event, request, gone.signal)
      .catch(error => refusal(event, error))
      .then(body => response.setHeader('content-type', 'application/json').end(JSON.stringify(body)))
      .finally(() => answering.delete(work));
    answering.add(work);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const timeouts = Object.entries(hooks).map(([event, { waits }]) => [
    event,
    waits || runsChecks(event) ? patientSeconds : quickSeconds,
  ]);
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    address: { host, token, timeouts: Object.fromEntries(timeouts) } satisfies HookAddress,
    async close() {
      server.close().closeAllConnections();
      await Promise.all(answering);
    },
  };
}

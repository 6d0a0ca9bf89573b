// HTTP to a service, with each failure sorted by whether the request can have taken effect.
import type * as z from 'zod';
import { codeOf } from '../../errors.ts';
import { neverConnected } from '../../system/never-connected.ts';
import { harmlessLine } from '../../text/harmless.ts';
import { hideValues } from '../../text/hide-values.ts';
import type { Refused, Unknown } from '../plan.ts';

export interface Server {
  /** The service's name, for messages. */
  readonly service: string;
  readonly url: string;
  readonly timeoutSeconds: number;
  /** The variables to check after a 401. */
  readonly variables: readonly string[];
  /** Taken out of every reply, since a server or a proxy may echo them. */
  readonly secrets: readonly string[];
  readonly now: () => number;
  readonly signal: AbortSignal;
}

export interface Call {
  readonly path: string;
  readonly headers?: Record<string, string>;
  /** With one the request is a POST. A plain object is sent as JSON. */
  readonly body?: FormData | Blob | Record<string, unknown>;
}

export class Failure extends Error {
  readonly outcome: Refused | Unknown;
  /** The service's own name for the error, where it has one. */
  readonly code?: string;

  constructor(outcome: Refused | Unknown, code?: string) {
    super(outcome.why);
    this.outcome = outcome;
    this.code = code;
  }
}

/** How soon a refused account is tried again: seldom enough that no service locks it. */
const accountRetryMs = 30 * 60_000;

/** Only the error's code is quoted: its message may hold a header. */
function unanswered({ service, url, timeoutSeconds }: Server, error: unknown, timedOut: boolean): Failure {
  const cause = error instanceof Error ? error.cause : undefined;
  const code = codeOf(cause) ?? 'the request was broken off';
  if (neverConnected(cause)) {
    return new Failure({ is: 'later', why: `${service} at ${url} could not be reached (${code}).` });
  }
  const what = timedOut ? `a timeout after ${timeoutSeconds} s` : code;
  return new Failure({ is: 'unknown', why: `${service} gave no answer (${what}).` });
}

/** When a 429 ends. Mastodon gives a date in `x-ratelimit-reset`; Bluesky and X give seconds since the epoch. */
function retryTime(headers: Headers, now: number): number | undefined {
  const epoch = (name: string) => Number(headers.get(name)) * 1000;
  const ifSpent = (limit: string) =>
    headers.get(`${limit}-remaining`) === '0' ? epoch(`${limit}-reset`) : 0;
  const times = [
    now + epoch('retry-after'),
    Date.parse(headers.get('retry-after')?.match(/.*GMT/)?.[0] ?? ''),
    Date.parse(headers.get('x-ratelimit-reset') ?? ''),
    epoch('ratelimit-reset'),
    epoch('x-rate-limit-reset'),
    ifSpent('x-user-limit-24hour'),
    ifSpent('x-app-limit-24hour'),
  ].filter(time => time > now);
  // No limit of theirs lasts longer, so a wild header cannot park an item for good.
  return times.length > 0 ? Math.min(Math.max(...times), now + 86_400_000) : undefined;
}

function outcomeOf(server: Server, { status, headers }: Response, said: string): Refused | Unknown {
  const why = `${server.service} answered ${status}${said && ` (${harmlessLine(said).slice(0, 200)})`}.`;
  if (status === 429 || status === 408) return { is: 'later', why, at: retryTime(headers, server.now()) };
  // These are the account's faults and not the post's. X answers 402 once its prepaid credits are spent.
  if (status === 401 || status === 402) {
    const cure = status === 401 ? `Check ${server.variables.join(', ')}.` : 'Add credit to the account.';
    return { is: 'refused', why: `${why} ${cure}`, at: server.now() + accountRetryMs };
  }
  if (status >= 500 || status === 409) return { is: 'unknown', why };
  if (status >= 400) return { is: 'refused', why };
  // A 302 or 303 may follow a request that was carried out.
  const is = status === 302 || status === 303 ? 'unknown' : 'refused';
  return { is, why: `${why} moai follows no redirect. Set "url" to the server's own address.` };
}

function jsonWithout(text: string, secrets: readonly string[]): unknown {
  try {
    return JSON.parse(text, (_, value) =>
      typeof value === 'string' ? hideValues(value, secrets, '[hidden]') : value,
    );
  } catch {
    return undefined; // A proxy's page of HTML says no more than its status.
  }
}

async function exchange(server: Server, { path, headers, body }: Call) {
  const timeout = AbortSignal.timeout(Math.ceil(server.timeoutSeconds * 1000));
  const isRaw = body === undefined || body instanceof FormData || body instanceof Blob;
  try {
    const response = await fetch(server.url + path, {
      method: body ? 'POST' : 'GET',
      headers: { 'user-agent': 'moai', ...(!isRaw && { 'content-type': 'application/json' }), ...headers },
      body: isRaw ? body : JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.any([server.signal, timeout]),
    });
    return { response, json: jsonWithout(await response.text(), server.secrets) };
  } catch (error) {
    throw unanswered(server, error, timeout.aborted);
  }
}

/** The reply in this shape. Anything else is thrown as a `Failure`. */
export async function request<Reply>(server: Server, call: Call, shape: z.ZodType<Reply>): Promise<Reply> {
  const { response, json } = await exchange(server, call);
  if (!response.ok) {
    const { error, message, detail, errors } = Object(json);
    const said = [error, message, detail, errors?.[0]?.message].filter(each => typeof each === 'string');
    throw new Failure(outcomeOf(server, response, said.join(': ')), said[0]);
  }
  const reply = shape.safeParse(json);
  if (reply.success) return reply.data;
  const why = `${server.service} answered ${response.status}, but not as its API does. Check "url".`;
  throw new Failure({ is: 'unknown', why });
}

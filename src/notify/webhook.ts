import { codeOf } from '../errors.ts';
import type { Webhook } from '../project/config/notice-channel.ts';
import { neverConnected } from '../system/never-connected.ts';
import type { Sender, Undelivered } from './delivery.ts';
import { discord } from './discord.ts';
import { type Bulletin, type Service, textFor } from './notice.ts';
import { ntfy } from './ntfy.ts';
import { slack } from './slack.ts';

const services: Readonly<Record<Webhook['to'], Service>> = { slack, discord, ntfy };

/** Why this webhook cannot be used in this environment. */
export function addressFault({ env: name }: Webhook, env: NodeJS.ProcessEnv): string | undefined {
  const address = env[name]?.trim();
  if (!address) return `${name} is not set. Set it to the webhook's address, and start the runner again.`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return undefined;
  return `${name} is not an http or https address, or has a login in it. Mend it, and start the runner again.`;
}

export async function postTo(
  webhook: Webhook,
  bulletin: Bulletin,
  { env, timeoutMs }: Sender,
): Promise<Undelivered | undefined> {
  const service = services[webhook.to];
  const request = service.request(textFor(bulletin, service));
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const { ok, status, body } = await fetch(env[webhook.env]?.trim() ?? '', {
      ...request,
      method: 'POST',
      redirect: 'manual',
      signal,
    });
    await body?.cancel();
    if (ok) return undefined;
    const retry = status === 429 || status >= 500;
    return { why: `It answered ${status}.${retry ? '' : ` Check ${webhook.env}.`}`, retry };
  } catch (error) {
    if (signal.aborted) return { why: 'It did not answer in time.', retry: false };
    // The error's own message may repeat the address.
    const cause = error instanceof Error ? error.cause : undefined;
    const code = codeOf(cause);
    return { why: `The connection failed${code ? ` (${code})` : ''}.`, retry: neverConnected(cause) };
  }
}

import type { Done, Fault, Intent, View } from '../wire.ts';

/** Longer than the server waits for a locked store, whose own message says more. */
const patienceMs = 20_000;

const lost = 'No answer from moai, so nothing here is current. Check that "moai web" is still running.';

/** Takes the token out of the address bar. It is kept for this tab and this port alone, so a reload works. */
function token(): string {
  const given = /^#token=([\w-]+)$/.exec(location.hash)?.[1];
  if (given) {
    sessionStorage.setItem('token', given);
    history.replaceState(null, '', '/');
  }
  return sessionStorage.getItem('token') ?? '';
}

async function call<Answer>(method: string, path: string): Promise<Answer | Fault> {
  try {
    const headers = { authorization: `Bearer ${token()}` };
    const response = await fetch(`/api/${path}`, {
      method,
      headers,
      signal: AbortSignal.timeout(patienceMs),
    });
    return await response.json();
  } catch {
    return { error: lost };
  }
}

export const fetchView = (items: number, inbox: number) =>
  call<View>('GET', `view?items=${items}&inbox=${inbox}`);

export const sendIntent = (intent: Intent) => call<Done>('POST', intent);

import { badInput } from '../errors.ts';

const form = 'postgres://USER:PASSWORD@HOST:5432/DATABASE';

/** `source` says where the text came from. The text is never repeated, since any part of it may be the password. */
export function checkStoreUrl(text: string, source: string): string {
  const wrong = (cause: string) => badInput(`${source} ${cause}. Write it as ${form}.`);
  if (!/^postgres(ql)?:\/\//i.test(text)) throw wrong('does not start with postgres://');
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // A bare / ? or # in a password ends the host early, and the rest would be shown as the database.
  if (!url || /[@#]/.test(url.pathname + url.search + url.hash) || /%(?![0-9a-f]{2})/i.test(text)) {
    throw wrong('is not a valid URL (in a password, / ? # @ and % are %2F %3F %23 %40 and %25)');
  }
  if (url.pathname.length < 2) throw wrong('names no database');
  return url.href;
}

/** The database that the environment names, if it names one. */
export function storeUrlOf(env: NodeJS.ProcessEnv): string | undefined {
  const text = env.MOAI_STORE_URL?.trim();
  return text ? checkStoreUrl(text, 'MOAI_STORE_URL') : undefined;
}

/** Without the password, and without the parameters, which may hold one too. */
export function shownUrl(url: string): string {
  const { protocol, username, host, pathname } = new URL(url);
  return `${protocol}//${username && `${username}@`}${host}${pathname}`;
}

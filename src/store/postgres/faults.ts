import { cannotDo, codeOf, MoaiError, messageOf } from '../../errors.ts';
import { shownUrl } from '../store-url.ts';
import { unreachable } from '../unreachable.ts';

const restore = 'Restore it from a backup.';

/** By SQLSTATE, or by the driver's words where it gives no code. */
const refusals: readonly { readonly signs: RegExp; readonly says: string; readonly fix: string }[] = [
  {
    signs: /password must be a/,
    says: 'asks for a password',
    fix: 'Put it in the URL, ~/.pgpass or PGPASSWORD.',
  },
  { signs: /^28|^SASL/, says: 'refused the login', fix: 'Check the user and the password in the URL.' },
  { signs: /^3D000/, says: 'does not exist', fix: 'Check its name in the URL, or make it with "createdb".' },
  {
    signs: /^42501/,
    says: 'is closed to this user',
    fix: 'Log in as the owner of the database, or of its schema "moai".',
  },
  { signs: /^25006/, says: 'is read-only', fix: 'Name the primary server in the URL.' },
  { signs: /^53100/, says: 'cannot be written', fix: 'Free some space on the server, then try again.' },
  { signs: /^(XX00[12]|42P01|42703|42883|3F000|P000[23])/, says: 'is damaged', fix: restore },
];

const silences =
  /^(08|57|53300|55P03|40P01|E(CONN|HOST|NET|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|ADDRNOTAVAIL))|^(Connection terminated|timeout e|Query read timeout|Client (has encountered|was closed)|connect ENOENT)/;

export const damaged = (url: string, how: string, cause?: unknown) =>
  cannotDo(`The store ${shownUrl(url)} is damaged: ${how}. ${restore}`, cause);

/** Any failure of the database, as a message that says what to do. */
export function explainFault(url: string, error: unknown): MoaiError {
  if (error instanceof MoaiError) return error;
  if (error instanceof SyntaxError) return damaged(url, 'a record cannot be read', error);
  const store = `The store ${shownUrl(url)}`;
  const code = codeOf(error) ?? '';
  const cause = messageOf(error) || code;
  const shows = (signs: RegExp) => signs.test(code) || signs.test(cause);
  if (shows(silences)) {
    return unreachable(
      `${store} cannot be reached (${cause}). Check that PostgreSQL is running there, and the host and port in the URL.`,
      error,
    );
  }
  const { says, fix } = refusals.find(({ signs }) => shows(signs)) ?? {
    says: 'cannot be used',
    fix: "Check the URL and the server's log, then try again.",
  };
  return cannotDo(`${store} ${says} (${cause}). ${fix}`, error);
}

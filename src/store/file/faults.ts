import { cannotDo, cannotWrite, codeOf, isDiskFull, MoaiError, messageOf } from '../../errors.ts';

/** How long a call waits for another process's lock. */
export const lockPatienceSeconds = 15;

const damage =
  'Restore it from a backup, or move it aside to start an empty store, which will not know what was sent.';

const faults: readonly { readonly codes: RegExp; readonly says: string }[] = [
  { codes: /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/, says: `is damaged. ${damage}` },
  {
    codes: /^SQLITE_(BUSY|LOCKED)/,
    says: `has been locked by another process for ${lockPatienceSeconds} seconds. Resume or stop that process, then try again.`,
  },
  {
    codes: /^(SQLITE_(READONLY_DBMOVED|IOERR_FSTAT)|ENOENT)/,
    says: 'was moved or deleted while it was in use. Put it back, then start moai again.',
  },
  {
    codes: /^(SQLITE_(READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS)/,
    says: 'or its folder is read-only or closed to this user. Check their owner and permissions, then try again.',
  },
];

export const damaged = (path: string, how: string, cause?: unknown) =>
  cannotDo(`The store ${path} is damaged: ${how}. ${damage}`, cause);

/** Any failure of the store's file, as a message that says what to do. */
export function explainFault(path: string, error: unknown): MoaiError {
  if (error instanceof MoaiError) return error;
  if (error instanceof SyntaxError) return damaged(path, 'a record cannot be read', error);
  if (isDiskFull(error)) return cannotWrite(`The store ${path}`, error);
  const says =
    faults.find(({ codes }) => codes.test(codeOf(error) ?? ''))?.says ??
    `cannot be used (${messageOf(error)}). Check the file, its folder and the space on the disk, then try again.`;
  return cannotDo(`The store ${path} ${says}`, error);
}

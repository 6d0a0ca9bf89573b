import { MoaiError } from '../../errors.ts';
import { fromRoot } from '../../project/constitution-files.ts';
import { contentOf, needsAccepting } from '../../project/constitution-snapshot.ts';
import type { Accepted } from '../../store/constitution.ts';
import { comparable } from '../../text/comparable.ts';
import { readingThrough } from '../../text/read-file.ts';

/** Thrown where work would rest on files that no person has accepted. */
export class Unaccepted extends MoaiError {
  readonly files: readonly string[];

  constructor(files: readonly string[]) {
    super(
      `The change to ${files.join(', ')} is not accepted. Run "moai accept", or put it back as it was.`,
      3,
    );
    this.files = files;
  }
}

/** For files that something other than moai reads, such as a script. */
export function requireAccepted(
  root: string,
  accepted: Accepted | undefined,
  files: readonly string[],
): void {
  if (!accepted) return;
  const changed = files.filter(path => needsAccepting(path, accepted.files.get(path), contentOf(root, path)));
  if (changed.length > 0) throw new Unaccepted(changed);
}

/** Runs a loader, and compares the very bytes that it reads, so that no file can change between the check and the use. */
export function ifAccepted<T>(root: string, accepted: Accepted | undefined, load: () => T): T {
  if (!accepted) return load();
  const unreadable = new Set<string>();
  const changed = new Set<string>();
  const compare = (file: string, read: () => Buffer | undefined) => {
    const path = fromRoot(root, file);
    unreadable.add(path);
    const bytes = read();
    unreadable.delete(path);
    if (needsAccepting(path, accepted.files.get(path), bytes && comparable(bytes))) changed.add(path);
    return bytes;
  };
  const requireUnchanged = () => {
    if (changed.size > 0) throw new Unaccepted([...changed]);
    requireAccepted(root, accepted, [...unreadable]);
  };
  let value: T;
  try {
    value = readingThrough(compare, load);
  } catch (error) {
    // If the fault came with a change, the change is what a person must see.
    requireUnchanged();
    throw error;
  }
  requireUnchanged();
  return value;
}

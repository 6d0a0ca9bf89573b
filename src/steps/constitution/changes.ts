// How the constitution on disk differs from the accepted one, as a person is shown it.

import type { Exhibit } from '../../pipeline/ask.ts';
import { filesBehind } from '../../project/checkout-base.ts';
import { settingsFiles } from '../../project/constitution-files.ts';
import { isSame, needsAccepting, type Snapshot, takeSnapshot } from '../../project/constitution-snapshot.ts';
import type { Project } from '../../project/open-project.ts';
import { paths } from '../../project/paths.ts';
import { type Accepted, isMachineFile, readAccepted } from '../../store/constitution.ts';
import { isText } from '../../text/comparable.ts';
import { hash, hashOf } from '../../text/hash.ts';
import { unifiedDiff } from '../../text/unified-diff.ts';

/** Each machine's changes are a request of their own. */
export const constitutionSubject = (machine: string | undefined): string =>
  machine ? `constitution/${machine}` : 'constitution';

export interface Change {
  readonly path: string;
  readonly before?: Buffer;
  readonly after?: Buffer;
}

export interface Survey {
  readonly accepted?: Accepted;
  readonly now: Snapshot;
  /** Those that take a person. There are none while nothing is accepted. */
  readonly changes: readonly Change[];
  /** Files whose accepted version came from another machine, and has not reached this checkout. They are no changes. */
  readonly behind: readonly string[];
  /** Names exactly these changes. */
  readonly digest: string;
}

export async function surveyConstitution({ root, store }: Project): Promise<Survey> {
  const accepted = await readAccepted(store);
  const now = takeSnapshot(root, accepted?.files.keys());
  const files = accepted?.files ?? now;
  const behind = await filesBehind(store, accepted, now);
  // No runner accepts for the other machines, so there even a stricter file is put to a person.
  const isChange = ({ path, before, after }: Change) => {
    if (isMachineFile(path)) return accepted?.knowsMachine && needsAccepting(path, before, after);
    return store.machine
      ? !isSame(before, after) && !behind.includes(path)
      : needsAccepting(path, before, after);
  };
  const changes = [...new Set([...files.keys(), ...now.keys()])]
    .sort()
    .map(path => ({ path, before: files.get(path), after: now.get(path) }))
    .filter(isChange);
  const digest = hashOf(
    changes.map(({ path, before, after }) => [path, before && hash(before), after && hash(after)]),
  );
  return { accepted, now, changes, behind, digest };
}

/** Why a checkout is behind, and how it catches up. Its tier comes from the store, so that file does not count. */
export function behindText({ behind }: Survey): string | undefined {
  const files = behind.filter(path => path !== paths.workflow);
  if (files.length === 0) return undefined;
  return `This checkout lacks the accepted version of ${files.join(', ')}. Commit and push that where it was accepted, then run "git pull" here.`;
}

export function verbOf({ before, after }: Change): 'added' | 'changed' | 'removed' {
  if (!before) return 'added';
  return after ? 'changed' : 'removed';
}

export function diffExhibit(heading: string, { before, after }: Change): Exhibit {
  if ([before, after].every(bytes => !bytes || isText(bytes))) {
    return { heading, format: 'diff', text: unifiedDiff(before?.toString() ?? '', after?.toString() ?? '') };
  }
  const described = (bytes?: Buffer) => (bytes ? `${bytes.length} bytes, SHA-256 ${hash(bytes)}` : 'no file');
  return {
    heading,
    format: 'text',
    text: `Not text.\nBefore: ${described(before)}\nNow: ${described(after)}`,
  };
}

function headingOf(change: Change): string {
  const { path } = change;
  if (path === paths.workflow)
    return `${path}: the tier is ${needsAccepting(path, change.before, change.after) ? 'raised' : 'lowered'}`;
  return `${path}: ${settingsFiles.includes(path) ? 'what the gates rely on has changed' : verbOf(change)}`;
}

export const exhibitsOf = (changes: readonly Change[]): Exhibit[] =>
  changes.map(change => diffExhibit(headingOf(change), change));

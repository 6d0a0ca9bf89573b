// How the constitution on disk differs from the accepted one, as a person is shown it.

import type { Exhibit } from '../pipeline/ask.ts';
import { settingsFiles } from '../project/constitution-files.ts';
import { needsAccepting, type Snapshot, takeSnapshot } from '../project/constitution-snapshot.ts';
import type { Project } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { type Accepted, readAccepted } from '../store/constitution.ts';
import { isText } from '../text/comparable.ts';
import { hash, hashOf } from '../text/hash.ts';
import { unifiedDiff } from '../text/unified-diff.ts';

export const constitutionSubject = 'constitution';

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
  /** Names exactly these changes. */
  readonly digest: string;
}

export async function surveyConstitution({ root, store }: Project): Promise<Survey> {
  const accepted = await readAccepted(store);
  const now = takeSnapshot(root, accepted?.files.keys());
  const files = accepted?.files ?? now;
  const changes = [...new Set([...files.keys(), ...now.keys()])]
    .sort()
    .map(path => ({ path, before: files.get(path), after: now.get(path) }))
    .filter(({ path, before, after }) => needsAccepting(path, before, after));
  const digest = hashOf(
    changes.map(({ path, before, after }) => [path, before && hash(before), after && hash(after)]),
  );
  return { accepted, now, changes, digest };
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
  if (path === paths.workflow) return `${path}: the tier is raised`;
  return `${path}: ${settingsFiles.includes(path) ? 'what the gates rely on has changed' : verbOf(change)}`;
}

export const exhibitsOf = (changes: readonly Change[]): Exhibit[] =>
  changes.map(change => diffExhibit(headingOf(change), change));

// What becomes part of the accepted constitution without being shown to a person first.

import { join } from 'node:path';
import { transact } from '../store/commits.ts';
import { accepting, isMachineFile, readAccepted } from '../store/constitution.ts';
import { acceptedTier, acceptedTierFile } from './accepted-tier.ts';
import { baseTier, filesBehind } from './checkout-base.ts';
import { constitutionPaths, isAmong } from './constitution-files.ts';
import { isSame, needsAccepting, type Snapshot, takeSnapshot } from './constitution-snapshot.ts';
import type { Project } from './open-project.ts';
import { paths } from './paths.ts';
import { replaceFile } from './replace-file.ts';

/** Brings the copy that the tier reader uses into line with the store. */
export async function mirrorTier({ root, store }: Project): Promise<void> {
  const tier = (await readAccepted(store))?.files.get(paths.workflow);
  if (!tier) return;
  const base = store.machine && (await baseTier(store, store.machine));
  const copy = acceptedTier(root);
  if (tier.toString().trim() === copy?.tier && base === copy.base) return;
  replaceFile(join(root, acceptedTierFile), Buffer.from(base ? `${tier}${base}\n` : tier));
}

/** Accepts the files of a snapshot that `counts` picks, or all of them while nothing is accepted. */
export async function acceptWhere(
  project: Project,
  now: Snapshot,
  counts: (path: string, accepted: Buffer | undefined) => boolean,
): Promise<void> {
  const { store } = project;
  await transact(store, async () => {
    const accepted = await readAccepted(store);
    if (!accepted) return { commit: accepting(store, undefined, now), result: undefined };
    const files = new Map(accepted.files);
    const isTaken = (path: string) => {
      if (isMachineFile(path)) return !accepted.knowsMachine || counts(path, files.get(path));
      // A runner's checkout may be of any age, so it accepts nothing for the other machines.
      return !(store.machine && project.actor === 'runner') && counts(path, files.get(path));
    };
    const taken = [...new Set([...files.keys(), ...now.keys()])].filter(
      path => !isSame(files.get(path), now.get(path)) && isTaken(path),
    );
    for (const path of taken) {
      const content = now.get(path);
      if (content) files.set(path, content);
      else files.delete(path);
    }
    return { commit: taken.length > 0 ? accepting(store, accepted, files) : undefined, result: undefined };
  });
  await filesBehind(store, await readAccepted(store), now);
  await mirrorTier(project);
}

/**
 * Makes a write on the operator's behalf, which counts as accepted. A file that already held an unaccepted change
 * stays unaccepted. With `choosesTier`, the tier in the file is the operator's choice even if the write left it as it was.
 */
export async function asOperator(
  project: Project,
  write: () => void,
  { choosesTier = false } = {},
): Promise<void> {
  const { root, store } = project;
  // A damaged store is met before anything is written.
  const known = await readAccepted(store);
  const listed = constitutionPaths(root);
  const before = takeSnapshot(root, store.machine ? known?.files.keys() : []);
  write();
  const after = takeSnapshot(root, before.keys());
  await acceptWhere(project, after, (path, accepted) => {
    // A file that the write only brought into the constitution has been read by nobody.
    const written = isAmong(listed, path) && !isSame(before.get(path), after.get(path));
    if (path === paths.workflow) return written || choosesTier;
    return written && !needsAccepting(path, accepted, before.get(path));
  });
}

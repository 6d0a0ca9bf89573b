import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { paths } from '../../project/paths.ts';
import { openFileStore } from '../../store/file-store.ts';
import { keys } from '../../store/keys.ts';
import { isEmpty } from '../../store/pages.ts';
import { ok, type Patient, type Result, warning } from './check.ts';

async function holdsProject(path: string): Promise<boolean> {
  if (!existsSync(path)) return false;
  const store = openFileStore(path);
  const reads = Promise.all([store.get(keys.seal), isEmpty(store)]);
  const [seal, isUnused] = await reads.finally(() => store.close());
  return !seal && !isUnused;
}

export async function checkStore(patient: Patient): Promise<Result> {
  const project = patient.project();
  if (!project) {
    return warning(
      `There is no ${paths.store}.`,
      'If there was one, restore it from a backup: a new store does not know what was sent.',
    );
  }
  await project.store.verify();
  if (!project.store.url) return ok('Every page, record and event is readable.');
  if (await holdsProject(join(project.root, paths.store))) {
    return warning(
      `MOAI_STORE_URL is set, but ${paths.store} was never moved, and a shell without the variable still uses it.`,
      `Run "moai store copy ${paths.store} env:MOAI_STORE_URL", or move the file aside.`,
    );
  }
  return ok('PostgreSQL answers, and every record and event is readable.');
}

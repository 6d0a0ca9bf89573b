import { paths } from '../../project/paths.ts';
import { ok, type Patient, type Result, warning } from './check.ts';

export async function checkStore(patient: Patient): Promise<Result> {
  const project = patient.project();
  if (!project) {
    return warning(
      `There is no ${paths.store}.`,
      'If there was one, restore it from a backup: a new store does not know what was sent.',
    );
  }
  await project.store.verify();
  return ok('Every page, record and event is readable.');
}

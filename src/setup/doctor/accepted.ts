import { failed, given, ok, type Patient, type Result } from './check.ts';

export async function checkAccepted(patient: Patient): Promise<Result> {
  const project = await given('store', patient.project);
  const changed = project && (await patient.unaccepted(project));
  if (!changed) return ok('Nothing is accepted yet, so the constitution stands as it is.');
  if (changed.length === 0) return ok('The constitution is as a person last accepted it.');
  return failed(
    `Changed since a person accepted the constitution, so the steps that depend on it wait: ${changed.join(', ')}.`,
    'Run "moai accept" to read the changes, or put the files back.',
  );
}

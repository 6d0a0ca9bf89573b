import { loadConfig } from '../../project/config.ts';
import { missingCredentials } from '../../publish/credentials.ts';
import { failed, given, ok, type Patient, type Result } from './check.ts';

export async function checkCredentials({ root, env }: Patient): Promise<Result> {
  const missing = missingCredentials(await given('configuration', () => loadConfig(root)), env);
  return missing ? failed(missing) : ok('No destination lacks one. None was tried at its service.');
}

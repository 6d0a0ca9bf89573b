import { badInput } from '../errors.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { type AllowedRule, disallowing, readAllowed } from '../store/tool-rules.ts';

export const listAllowed = ({ store }: Project): Promise<AllowedRule[]> => readAllowed(store);

/** Takes an "always allow" back. It applies to the next call, in running sessions too. */
export async function removeAllowed(project: Project, given: string): Promise<void> {
  const rule = given.trim();
  if (!(await listAllowed(project)).some(allowed => allowed.rule === rule)) {
    throw badInput(
      `"${rule}" is not always allowed. Run "moai allowed" to see the rules, and give one in quotes.`,
    );
  }
  await project.store.commit(disallowing(rule, stampOf(project)));
}

import * as operator from '../../operator/kill.ts';
import { findRoot } from '../../project/paths.ts';
import { type Flags, report, warn } from '../output.ts';

export async function kill(flags: Flags & { readonly all?: boolean }): Promise<void> {
  const { kill: on, warning } = await operator.kill(findRoot(process.cwd()), process.env, flags);
  warn(warning);
  report(flags, { killed: true, all: on?.all ?? false }, () => [
    `The kill switch is on${on?.all ? ' for every project' : ''}: agents stop, and nothing is sent. To carry on: moai resume`,
  ]);
}

export async function resume(flags: Flags): Promise<void> {
  const root = findRoot(process.cwd());
  const { kill: lifted, warning } = await operator.resume(root, process.env);
  warn(warning);
  const idle = root
    ? 'The kill switch was not on.'
    : 'The kill switch for every project was not on. To lift a project\'s own, run "moai resume" in its folder.';
  report(flags, { killed: false, lifted: lifted !== undefined, all: lifted?.all ?? false }, () => [
    lifted
      ? `The kill switch${lifted.all ? ' for every project' : ''} is lifted. A live runner carries on by itself.`
      : idle,
  ]);
}

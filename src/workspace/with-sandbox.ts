import type { Bounds } from '../policy/bounds.ts';
import { watchingForRepository } from './made-repository.ts';
import { withGitFilesFixed } from './run-by-git.ts';
import { keepable } from './sandbox-support.ts';

/** Every sandbox is opened through this, so that nothing in it leaves git something to run outside it. */
export async function withSandbox<B extends Bounds, T>(
  bounds: B,
  folder: string,
  env: NodeJS.ProcessEnv,
  open: (bounds: B) => Promise<T>,
): Promise<T> {
  const kept = keepable(await withGitFilesFixed(bounds, { cwd: folder, env }));
  return watchingForRepository(folder, () => open(kept));
}

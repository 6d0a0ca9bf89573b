// The sandbox keeps a repository's configuration read-only. But where the project's folder has no `.git`, a script
// can make one, and git would then obey what that script configured. So moai notes when that may have happened.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cannotDo } from '../errors.ts';

const state = '.moai/state';

/** Holds an entry for each sandbox that is open on such a project, or that ended with a repository there. */
const marks = `${state}/unchecked-repository`;

/** With `HEAD` in it, the folder itself can be taken for a bare repository. */
const repositoryIn = (root: string) => ['.git', 'HEAD'].find(name => existsSync(join(root, name)));

/** Runs something that opens a sandbox on a folder. After a crash the mark stays, which errs on the safe side. */
export async function watchingForRepository<T>(root: string, run: () => Promise<T>): Promise<T> {
  if (existsSync(join(root, '.git')) || !existsSync(join(root, state))) return run();
  mkdirSync(join(root, marks), { recursive: true });
  const mark = mkdtempSync(join(root, marks, 'sandbox-'));
  try {
    return await run();
  } finally {
    if (!repositoryIn(root)) rmSync(mark, { recursive: true, force: true });
  }
}

export function refuseMadeRepository(root: string): void {
  const isMarked = existsSync(join(root, marks)) && readdirSync(join(root, marks)).length > 0;
  const made = isMarked && repositoryIn(root);
  if (!made) return;
  throw cannotDo(
    `${join(root, made)} may have been made by an agent, and git runs what a repository's settings and hooks name. Remove it, or read them ("git config --local --list"). Then delete ${marks}.`,
  );
}

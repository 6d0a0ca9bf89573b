// Git looks for changes in a submodule under that one's own configuration, which an agent may have written.
import { tryGit } from './git.ts';
import type { Repository } from './repository.ts';

/**
 * The same repository, for a git that does not look. `git merge` has no flag for that, and an `ignore = none` in
 * `.gitmodules` beats every setting but the submodule's own. `incoming` is the commit that is to be merged.
 */
export async function withSubmodulesUnread(repository: Repository, incoming: string): Promise<Repository> {
  const sources = ['--file=.gitmodules', ...['', 'HEAD', incoming].map(at => `--blob=${at}:.gitmodules`)];
  const listings = await Promise.all(
    sources.map(source => tryGit(repository, 'config', source, '--list', '--name-only', '-z')),
  );
  const named = listings.flatMap(({ output }) => output.split('\0')).filter(key => key.endsWith('.path'));
  const keys = ['diff.ignoreSubmodules', ...new Set(named.map(key => key.replace(/path$/, 'ignore')))];

  // Through variables, since `-c` cannot spell a name with `=` in it.
  const env = { ...repository.env };
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const key of keys) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = 'dirty';
  }
  return { ...repository, env: { ...env, GIT_CONFIG_COUNT: String(count) } };
}

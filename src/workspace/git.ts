// Git, outside the sandbox. It is only for the user's repository, and for a clone that no agent has touched yet.
import { execFile } from 'node:child_process';
import { cannotDo, codeOf } from '../errors.ts';
import { trustedPath } from '../system/find-program.ts';
import { refuseMadeRepository } from './made-repository.ts';

export interface GitPlace {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** An index to use in place of the repository's own. */
  readonly index?: string;
  /** `cwd` is a bare repository, and git is to look for no other above it. */
  readonly bare?: boolean;
}

/** A hooks folder can be part of the work tree, where a merge would put an agent's hook just before running it. */
export const withoutHooks = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor=false'];

/** Git works in a submodule under that one's own configuration, which an agent may have written. */
const withoutSubmodules = ['-c', 'submodule.recurse=false'];

/** Inside a git hook these would lead every command to another repository. */
export const withoutGitPlace = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv => ({
  ...env,
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
});

export async function tryGit({ cwd, env, index, bare }: GitPlace, ...args: string[]) {
  refuseMadeRepository(cwd);
  const own = {
    PATH: trustedPath(env),
    GIT_DIR: bare ? cwd : undefined,
    GIT_INDEX_FILE: index,
    GIT_OPTIONAL_LOCKS: '0',
  };
  const options = { cwd, env: { ...withoutGitPlace(env), ...own }, maxBuffer: Infinity };
  const all = [
    ...withoutHooks,
    ...withoutSubmodules,
    '-c',
    'core.quotePath=false',
    '--literal-pathspecs',
    ...args,
  ];
  return new Promise<{ ok: boolean; output: string; errors: string }>((resolve, reject) => {
    execFile('git', all, options, (error, output, errors) => {
      if (codeOf(error) === 'ENOENT')
        reject(cannotDo('git was not found. Install it, and put it on the PATH.'));
      else resolve({ ok: !error, output, errors: errors.trim() });
    }).stdin?.end();
  });
}

/** What git prints, less the last line end. */
export async function git(place: GitPlace, ...args: string[]): Promise<string> {
  const { ok, output, errors } = await tryGit(place, ...args);
  if (!ok) throw cannotDo(`git failed in ${place.cwd}: ${errors || output.trim()}`);
  return output.replace(/\n$/, '');
}

/** For a command that was given `-z`. */
export const gitList = async (place: GitPlace, ...args: string[]): Promise<string[]> =>
  (await git(place, ...args)).split('\0').filter(Boolean);

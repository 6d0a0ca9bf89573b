// Reads a repository that an agent can write, without running anything that its hooks or configuration name.
import { execFile } from 'node:child_process';
import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { cannotDo } from '../errors.ts';
import { findProgram } from '../system/find-program.ts';

export type Git = (...args: string[]) => Promise<string>;

function gitIn(cwd: string, env: NodeJS.ProcessEnv, variables: NodeJS.ProcessEnv = {}): Git {
  const program = findProgram('git', env);
  return async (...args) => {
    if (!program) throw cannotDo('git is not on the PATH. Install it.');
    const { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL } = env;
    const own = {
      HOME,
      XDG_CONFIG_HOME,
      GIT_CONFIG_GLOBAL,
      // With no protocol allowed, a missing object is not fetched.
      GIT_ALLOW_PROTOCOL: '',
      GIT_OPTIONAL_LOCKS: '0',
      ...variables,
    };
    const limits = { maxBuffer: 256 * 1024 * 1024, timeout: 120_000 };
    return (await promisify(execFile)(program, args, { cwd, env: own, ...limits })).stdout;
  };
}

/** Undefined where there is no commit, or no repository. */
export async function readHead(cwd: string, env: NodeJS.ProcessEnv) {
  const text = await gitIn(cwd, env)('rev-list', '-1', '--format=%s', 'HEAD', '--').catch(() => '');
  const [, commit, subject = ''] = /^commit (\w+)\n(.*)/.exec(text) ?? [];
  return commit ? { commit, subject } : undefined;
}

export const readBranch = async (cwd: string, env: NodeJS.ProcessEnv): Promise<string> =>
  (await gitIn(cwd, env)('branch', '--show-current')).trim();

/** Each as `alias.NAME=VALUE`. git fails where it finds none. */
export async function readAliases(cwd: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const text = await gitIn(cwd, env)('config', '-z', '--get-regexp', '^alias\\.').catch(() => '');
  return text.split('\0').flatMap(entry => entry.replace('\n', '=') || []);
}

/** Lends a git that sees a folder's files, index and objects from a repository of its own, with no configuration. */
export async function withBareGit<T>(
  top: string,
  env: NodeJS.ProcessEnv,
  read: (git: Git) => Promise<T>,
): Promise<T> {
  const places = [
    '--git-path',
    'index',
    '--git-path',
    'objects',
    '--git-path',
    'info/exclude',
    '--show-object-format',
  ];
  const found = existsSync(join(top, '.git')) ? await gitIn(top, env)('rev-parse', ...places) : '';
  const [index, objects, excluded, format = 'sha1'] = found.split('\n');
  const scratch = mkdtempSync(join(tmpdir(), 'moai-git-'));
  try {
    mkdirSync(join(scratch, 'objects'));
    const git = gitIn(top, env, {
      GIT_DIR: scratch,
      GIT_WORK_TREE: top,
      GIT_CONFIG_GLOBAL: '/dev/null',
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_ALTERNATE_OBJECT_DIRECTORIES: objects && JSON.stringify(resolve(top, objects)),
    });
    await git('init', '--quiet', '--template=', `--object-format=${format}`);
    if (excluded && existsSync(resolve(top, excluded))) {
      cpSync(resolve(top, excluded), join(scratch, 'info/exclude'), { dereference: true });
    }
    // Or a file that the user ignores everywhere, such as .env, would be shown as a new one.
    const ignoreList = await gitIn(top, env)('config', '--path', 'core.excludesFile').catch(() => '');
    if (ignoreList) await git('config', 'core.excludesFile', ignoreList.replace(/\n$/, ''));
    if (index && existsSync(resolve(top, index))) {
      const { atime, mtime } = statSync(resolve(top, index));
      copyFileSync(resolve(top, index), join(scratch, 'index'));
      // git trusts a file's recorded times only if they are older than the index.
      utimesSync(join(scratch, 'index'), atime, mtime);
    }
    return await read(git);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

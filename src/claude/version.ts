import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { cannotDo, messageOf } from '../errors.ts';

/** The first that knows `onFailure`. An older one lets a call through when its hook fails. */
const oldestGated = '2.1.295';

const rankOf = (version: string) => version.split('.').reduce((rank, part) => rank * 1e5 + Number(part), 0);

/** Returns the version. */
export async function requireGatedVersion(file: string, env: NodeJS.ProcessEnv): Promise<string> {
  const { stdout } = await promisify(execFile)(file, ['--version'], {
    env,
    timeout: 30_000,
    killSignal: 'SIGKILL',
  }).catch(error => {
    throw cannotDo(
      `Claude Code could not be started (${messageOf(error).trim()}). Check that "claude" runs.`,
      error,
    );
  });
  const version = /(\d+\.\d+\.\d+)\S* \(Claude Code\)/.exec(stdout)?.[1];
  if (!version)
    throw cannotDo(`"${file} --version" names no version of Claude Code. Check that "claude" runs.`);
  if (rankOf(version) >= rankOf(oldestGated)) return version;
  throw cannotDo(
    `Claude Code ${version} is too old: without "onFailure", which came in ${oldestGated}, a broken gate would let calls through. Run "claude update".`,
  );
}

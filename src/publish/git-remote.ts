// The two things that moai asks of a site's remote: its branch, and to take one commit.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { holdsCredentials, useCredentialHelper } from '../project/config/destination-git.ts';
import type { Project } from '../project/open-project.ts';
import { trustedPath } from '../system/find-program.ts';
import { type GitPlace, git, tryGit, withoutGitPlace, withoutHooks } from '../workspace/git.ts';
import { runToEnd } from '../workspace/run-to-end.ts';
import { createClone, seenRef } from './git-clone.ts';
import { maskedOutput } from './masked-output.ts';
import type { Refused, Unknown } from './plan.ts';

export interface Remote {
  readonly project: Project;
  readonly clone: GitPlace;
  /** As pipeline.yaml gives it. */
  readonly remote: string;
  readonly branch: string;
}

/** The first fetch brings the site's whole history. */
const limitsMs = { fetch: 600_000, push: 120_000 };

const noEntry =
  /authentication failed|could not read (?:username|password)|permission (?:denied|to .* denied)|error: 40[134]|host key verification failed|repository .*not found|does not appear to be a git repository/i;

async function addressOf({ project: { root, env }, remote }: Remote): Promise<string | Refused> {
  const setting = async (key: string) =>
    (await tryGit({ cwd: root, env }, 'config', '--get', `remote.${remote}.${key}`)).output.trim();
  const address = (await setting('pushurl')) || (await setting('url')) || remote;
  if (holdsCredentials(address))
    return { is: 'refused', why: `The address of ${remote} holds credentials. ${useCredentialHelper}` };
  if (/^[^/]+:/.test(address)) return address;
  const path = resolve(root, address.replace(/^~(?=\/)/, env.HOME ?? '~'));
  if (existsSync(path)) return path;
  const why = `There is no remote or repository "${address}". Add it with "git remote add", or correct "remote" in pipeline.yaml.`;
  return { is: 'refused', why };
}

/** With no terminal and no way to ask for a password, so that it fails where it would have waited. */
async function talk(site: Remote, verb: keyof typeof limitsMs, args: readonly string[], signal: AbortSignal) {
  const { project, clone } = site;
  const env = {
    ...withoutGitPlace(project.env),
    PATH: trustedPath(project.env, [project.root]),
    LC_ALL: 'C',
    GIT_TERMINAL_PROMPT: '0',
    GCM_INTERACTIVE: 'never',
    GIT_ASKPASS: project.env.GIT_ASKPASS ?? '',
    SSH_ASKPASS_REQUIRE: 'never',
  };
  const all = ['--git-dir=.', ...withoutHooks, verb, '--no-recurse-submodules', ...args];
  const ended = await runToEnd('git', all, { cwd: clone.cwd, env, timeoutMs: limitsMs[verb], signal });
  const said = ended.timedOut
    ? `no answer in ${limitsMs[verb] / 1000} s`
    : maskedOutput(project, ended.errors);
  return { ...ended, said };
}

/** The commit that the branch is at now. */
export async function fetchBranch(site: Remote, signal: AbortSignal): Promise<string | Refused> {
  const { clone, remote, branch } = site;
  const address = await addressOf(site);
  if (typeof address !== 'string') return address;
  await createClone(clone);
  const args = ['--quiet', '--no-tags', '--no-auto-gc', '--', address, `+refs/heads/${branch}:${seenRef}`];
  const { code, said } = await talk(site, 'fetch', args, signal);
  if (code === 0) return git(clone, 'rev-parse', seenRef);
  if (/couldn't find remote ref/i.test(said)) {
    const why = `${remote} has no branch ${branch}. Push the site to it once, or correct "branch" in pipeline.yaml.`;
    return { is: 'refused', why };
  }
  const why = `${remote} ${branch} could not be fetched: ${said}`;
  if (!noEntry.test(said)) return { is: 'later', why };
  return { is: 'refused', why: `${why}\nCheck that git reaches it without asking for anything.` };
}

/** Never forced: the remote takes it only on top of the commit that it was built on. */
export async function pushCommit(
  site: Remote,
  commit: string,
  signal: AbortSignal,
): Promise<{ readonly is: 'pushed' | 'overtaken' } | Refused | Unknown> {
  const { project, remote, branch } = site;
  const address = await addressOf(site);
  if (typeof address !== 'string') return address;
  const args = [
    '--porcelain',
    '--no-follow-tags',
    '--no-signed',
    '--',
    address,
    `${commit}:refs/heads/${branch}`,
  ];
  const { code, output, said } = await talk(site, 'push', args, signal);
  if (code === 0) return { is: 'pushed' };
  const verdict = /^!\t.*\t(\[(?:remote )?rejected\].*)$/m.exec(output)?.[1];
  if (!verdict && !noEntry.test(said))
    return { is: 'unknown', why: `The push to ${remote} ${branch} broke off: ${said}` };
  if (verdict?.startsWith('[rejected]') || /cannot lock ref|incorrect old value/.test(`${verdict} ${said}`))
    return { is: 'overtaken' };
  const cause = [verdict && maskedOutput(project, verdict), said].filter(Boolean).join('\n');
  const why = `${remote} rejected the push to ${branch}: ${cause}\nAllow the push there, then requeue the item.`;
  return { is: 'refused', why };
}

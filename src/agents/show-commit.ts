// A commit as the person who decides on it reads it.
import { repositoryOf } from '../claude/settings-places.ts';
import { readHead, withBareGit } from '../gates/repository.ts';
import type { Exhibit } from '../pipeline/ask.ts';
import type { CheckResult } from '../store/gate-results.ts';
import { hash } from '../text/hash.ts';
import { parseChanges } from '../workspace/repository.ts';
import { isRunByGit, runByGitHeading } from '../workspace/run-by-git.ts';

const diffLimit = 1_000_000;

function diffExhibit(heading: string, diff: string): Exhibit[] {
  // The hash makes a change past the limit a different request too.
  const rest = `\n[Only the first million characters are shown, of the diff ${hash(diff).slice(0, 12)}.]`;
  const text = diff.length > diffLimit ? diff.slice(0, diffLimit) + rest : diff;
  return text ? [{ heading, format: 'diff', text }] : [];
}

const listExhibit = (heading: string, lines: readonly string[]): Exhibit[] =>
  lines.length > 0 ? [{ heading, format: 'text', text: lines.join('\n') }] : [];

async function changesIn(top: string, env: NodeJS.ProcessEnv): Promise<Exhibit[]> {
  const head = await readHead(top, env);
  return withBareGit(top, env, async git => {
    // A submodule's diff would be made under its own configuration.
    const diff = (...args: string[]) =>
      git('-c', 'core.quotePath=false', 'diff', '--ignore-submodules=dirty', ...args, '--');
    const changedIn = async (...args: string[]) =>
      parseChanges(await diff('--raw', '-z', '--no-renames', ...args));
    const base = head ? [head.commit] : [];
    const staged = await diff('--cached', ...base);
    // "git add" looks into submodules in the same way, so they are left out.
    const entries = (await git('ls-files', '--stage', '-z')).split('\0');
    const submodules = entries.filter(entry => entry.startsWith('160000 '));
    const others = submodules.map(entry => `:(exclude,literal)${entry.slice(entry.indexOf('\t') + 1)}`);
    await git('add', '--intent-to-add', '--ignore-errors', '--ignore-removal', '.', ...others).catch(() => {
      // What git cannot add, such as an empty repository in a folder, cannot be committed either.
    });
    const runByGit = [...(await changedIn('--cached', ...base)), ...(await changedIn())].filter(isRunByGit);
    return [
      ...listExhibit(runByGitHeading, [...new Set(runByGit.map(({ path }) => path))]),
      ...diffExhibit('Staged', staged),
      ...diffExhibit('Not staged, and committed only if the command adds it', await diff()),
    ];
  });
}

/** All that is not yet committed in the repositories of these folders. */
export async function showChanges(folders: readonly string[], env: NodeJS.ProcessEnv): Promise<Exhibit[]> {
  const tops = new Set(folders.flatMap(folder => repositoryOf(folder) ?? []));
  return (await Promise.all([...tops].map(top => changesIn(top, env)))).flat();
}

export const showChecks = (results: readonly CheckResult[]): Exhibit[] =>
  results.map(({ command, output }) => ({
    heading: `Passed: ${command}`,
    format: 'text',
    text: output || 'It printed nothing.',
  }));

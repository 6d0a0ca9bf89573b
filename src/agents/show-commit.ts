// A commit as the person who decides on it reads it.
import { repositoryOf } from '../claude/settings-places.ts';
import { readHead, withBareGit } from '../gates/repository.ts';
import type { Exhibit } from '../pipeline/ask.ts';
import type { CheckResult } from '../store/gate-results.ts';
import { hash } from '../text/hash.ts';

const diffLimit = 1_000_000;

function diffExhibit(heading: string, diff: string): Exhibit[] {
  // The hash makes a change past the limit a different request too.
  const rest = `\n[Only the first million characters are shown, of the diff ${hash(diff).slice(0, 12)}.]`;
  const text = diff.length > diffLimit ? diff.slice(0, diffLimit) + rest : diff;
  return text ? [{ heading, format: 'diff', text }] : [];
}

async function changesIn(top: string, env: NodeJS.ProcessEnv): Promise<Exhibit[]> {
  const head = await readHead(top, env);
  return withBareGit(top, env, async git => {
    // A submodule's diff would be made under its own configuration.
    const diff = (...args: string[]) =>
      git('-c', 'core.quotePath=false', 'diff', '--ignore-submodules=dirty', ...args, '--');
    const staged = await diff('--cached', ...(head ? [head.commit] : []));
    // So would the look that "git add" takes at one.
    const entries = (await git('ls-files', '--stage', '-z')).split('\0');
    const submodules = entries.filter(entry => entry.startsWith('160000 '));
    const others = submodules.map(entry => `:(exclude,literal)${entry.slice(entry.indexOf('\t') + 1)}`);
    await git('add', '--intent-to-add', '--ignore-errors', '--ignore-removal', '.', ...others).catch(() => {
      // What git cannot add, such as an empty repository in a folder, cannot be committed either.
    });
    return [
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

// What an agent is told of its sandbox, so that it names a cause and does not try again all night.
import { repositoryOf } from '../claude/settings-places.ts';
import { type Bounds, blockedHost } from '../policy/bounds.ts';

/** Why git cannot commit from a sandbox around this folder. */
export function commitObstacle(folder: string): string | undefined {
  const top = repositoryOf(folder) ?? folder;
  if (top === folder) return undefined;
  return `"git add" and "git commit" fail in the sandbox, since the repository begins above the project, in ${top}.`;
}

export function sandboxNote({ writable: [top = ''], hosts }: Bounds): string {
  return [
    `Your shell is in a sandbox. It writes only in ${top} and $TMPDIR, and reaches ${hosts.join(', ') || 'no host'}.`,
    `If another host is blocked, say so in these words: ${blockedHost('HOST')}`,
    'It has no credentials, so "git push" and publishing fail even when approved. Give the person the command to run in their own terminal.',
    commitObstacle(top) ?? [],
  ]
    .flat()
    .join(' ');
}

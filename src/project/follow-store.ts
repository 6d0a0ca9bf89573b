// The kill switch and the tier are read from files, by hooks too. With a shared store, those files follow it.

import { existsSync, rmSync } from 'node:fs';
import { type Tier, tiers } from '../policy/tiers.ts';
import { keys } from '../store/keys.ts';
import { beatEveryMs } from '../store/runners.ts';
import { tryGit } from '../workspace/git.ts';
import { acceptWhere, mirrorTier } from './accepted.ts';
import { acceptedTier } from './accepted-tier.ts';
import { takeSnapshot } from './constitution-snapshot.ts';
import { projectSwitch, sharedSwitch, watchKillSwitch } from './kill-switch.ts';
import { type Project, stampOf } from './open-project.ts';
import { paths } from './paths.ts';
import { writtenTier } from './read-tier.ts';
import { replaceFile } from './replace-file.ts';

/** A busy store costs each follower no more than a few reads a second. */
const gatherMs = 200;

function mark(path: string): void {
  if (!existsSync(path)) replaceFile(path, Buffer.alloc(0));
}

/** A switch that was thrown here is handed to the store, so that it stops every machine and any of them can lift it. */
export async function followKill(project: Project): Promise<void> {
  const { root, store } = project;
  if (!store.machine) return;
  const isThrownHere = existsSync(projectSwitch(root));
  if (isThrownHere) await store.commit({ writes: { [keys.kill]: store.machine } });
  if (!(await store.get(keys.kill))) return rmSync(sharedSwitch(root), { force: true });
  mark(sharedSwitch(root));
  if (isThrownHere) rmSync(projectSwitch(root), { recursive: true, force: true });
}

/** A tier that was lowered by hand counts for all at once. One that came with a commit, which may be an old one, is put to a person. */
async function shareLowering(project: Project): Promise<void> {
  const { root, env } = project;
  const accepted = acceptedTier(root);
  if (!accepted?.base) return;
  const { requested, warning } = writtenTier(root);
  const isBelow = (tier: Tier) => tiers.indexOf(requested) < tiers.indexOf(tier);
  if (warning || !isBelow(accepted.tier) || !isBelow(accepted.base)) return;
  const { output } = await tryGit({ cwd: root, env }, 'status', '--porcelain', '--', paths.workflow);
  if (!output.startsWith(' M')) return;
  await acceptWhere({ ...project, actor: 'operator' }, takeSnapshot(root), path => path === paths.workflow);
  const text = `The tier was lowered to ${requested} in ${paths.workflow}.`;
  await project.store.commit({ events: [{ ...stampOf(project), kind: 'tier', text }] });
}

export async function followStore(project: Project): Promise<void> {
  if (!project.store.machine) return;
  await followKill(project);
  await mirrorTier(project);
  await shareLowering(project);
}

/** Follows the store until it is told to stop. */
export function keepFollowing(project: Project): () => Promise<void> {
  const { root, env, store } = project;
  if (!store.machine) return async () => {};
  let following = Promise.resolve();
  let gathering: NodeJS.Timeout | undefined;
  function follow() {
    // While the store cannot be reached the files stay as they are, and whatever needs the store says so.
    following = following
      .then(() => {
        gathering = undefined;
        return followStore(project);
      })
      .catch(() => {});
  }
  function soon() {
    gathering ??= setTimeout(follow, gatherMs);
  }
  const stops = [store.watch(soon), watchKillSwitch(root, env, soon)];
  const heart = setInterval(soon, beatEveryMs);
  return () => {
    for (const stop of stops) stop();
    clearInterval(heart);
    clearTimeout(gathering);
    return following;
  };
}

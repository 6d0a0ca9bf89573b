// Takes a user's file into the pipeline: as a new item, a new version, a revision, or not at all.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { badInput } from '../../errors.ts';
import { afterDecision } from '../../pipeline/decisions.ts';
import { currentVersion, type Item, isOut } from '../../pipeline/item.ts';
import { noted } from '../../pipeline/moves.ts';
import { isAgentShell } from '../../project/agent-shell.ts';
import { foldersOf } from '../../project/config/destination.ts';
import type { ContentType } from '../../project/config.ts';
import { type Project, stampOf } from '../../project/open-project.ts';
import { realPath } from '../../project/real-path.ts';
import { draftPath } from '../../publish/folder-layout.ts';
import { essenceOf, marksIn } from '../../publish/written-back.ts';
import { fingerprint } from '../../review/likeness/similarity.ts';
import { proseOf } from '../../review/prose/layers.ts';
import { combine, transact, unchanged } from '../../store/commits.ts';
import { commitOf, holdsSource, readItem } from '../../store/items.ts';
import { keys, padded, shelves } from '../../store/keys.ts';
import type { Commit, Entry } from '../../store/store.ts';
import { creating } from './create-item.ts';
import { type Kin, kinOf } from './kin.ts';
import { readSource, type Source } from './source.ts';
import { unpublishedTwin } from './unpublished-twin.ts';

export interface Intake {
  readonly outcome: 'queued' | 'updated' | 'revision' | 'moved' | 'known';
  readonly item: Item;
}

type Step = { readonly commit?: Commit; readonly result: Intake };

function refuseOwnDestination(root: string, file: string, source: Source, type: ContentType): void {
  for (const path of foldersOf(type.publish)) {
    const target = draftPath(root, path, source.bundle.name);
    if (!existsSync(target) || realPath(target) !== realPath(file)) continue;
    throw badInput(
      `${source.path} is where it would be published, and moai never changes a source. Keep drafts in another folder, such as drafts/.`,
    );
  }
}

async function start(project: Project, source: Source, type: string, revises?: Item): Promise<Step> {
  const { path, version } = source;
  const origin = { path, content: version.content, essence: essenceOf(source.bundle) };
  const { commit, item } = await creating(
    project,
    { type, source: origin, article: revises?.article },
    revises ? { ...version, name: currentVersion(revises).name } : version,
    `Submitted ${path} as ${revises ? `a revision of item ${revises.id}` : type}`,
  );
  return { commit, result: { outcome: revises ? 'revision' : 'queued', item } };
}

function update(project: Project, { path, version, bundle }: Source, read: Entry<Item>): Step {
  const byAgent = isAgentShell(project.env);
  const move = afterDecision(read.value, { type: 'resubmit', version, path, byAgent });
  const item = { ...move.item, source: { ...move.item.source, essence: essenceOf(bundle) } };
  return {
    commit: commitOf(read, { ...move, item }, stampOf(project)),
    result: { outcome: 'updated', item },
  };
}

/** A revision will carry these marks, so an agent's are not kept: its id could be that of another article. */
function echo({ env }: Project, { bundle }: Source, item: Item): Step {
  const commit = { writes: { [keys.marks(item.article)]: marksIn(bundle.draft) } };
  return { commit: isAgentShell(env) ? undefined : commit, result: { outcome: 'known', item } };
}

/** Follows a source that was moved or renamed, so that its later changes still reach its article. */
async function follow(project: Project, { path }: Source, known: Item): Promise<Step | undefined> {
  const { store, root } = project;
  const from = known.source.path;
  const latest = await store.get<number>(keys.source(from));
  if (!latest || !holdsSource(store, known) || existsSync(resolve(root, from))) return undefined;
  const read = await readItem(store, latest.value);
  if (read.value.article !== known.article || read.value.source.path !== from) return undefined;
  const item = { ...read.value, source: { ...read.value.source, path } };
  const move = noted(item, { kind: 'submitted', text: `Its source moved from ${from} to ${path}` });
  return {
    commit: combine(commitOf(read, move, stampOf(project)), unchanged(keys.source(from), latest), {
      writes: { [keys.source(from)]: undefined },
    }),
    result: { outcome: 'moved', item },
  };
}

const isDroppedRevision = ({ stage, id, article, sends }: Item) =>
  stage === 'discarded' && article !== id && Object.keys(sends).length === 0;

async function place(
  project: Project,
  source: Source,
  type: ContentType,
  { fromFile, withBytes }: Kin,
): Promise<Step> {
  const latest = fromFile || withBytes;
  // Discarding an item is how a person takes back a wrong type.
  const retyped =
    latest && latest.value.stage === 'discarded' && !isOut(latest.value) && latest.value.type !== type.name;
  // It is also how they take back a revision that was meant as something new.
  const restarted = !fromFile && withBytes && isDroppedRevision(withBytes.value);
  if ((retyped || restarted) && !isAgentShell(project.env)) return start(project, source, type.name);
  const moved = withBytes && !fromFile && (await follow(project, source, withBytes.value));
  if (moved) return moved;
  if (withBytes && (!fromFile || withBytes.value.article !== fromFile.value.article)) {
    return { result: { outcome: 'known', item: withBytes.value } };
  }
  if (!fromFile) {
    const twin = isAgentShell(project.env) && (await unpublishedTwin(project.store, proseOf(source.draft)));
    return twin ? update(project, source, twin) : start(project, source, type.name);
  }
  const item = fromFile.value;
  // On another machine, bytes that the article has had before are an old copy from git.
  if (withBytes && !holdsSource(project.store, item)) return { result: { outcome: 'known', item } };
  if ([item.source.content, currentVersion(item).content].includes(source.version.content)) {
    return { result: { outcome: 'known', item } };
  }
  return item.stage === 'published'
    ? start(project, source, item.type, item)
    : update(project, source, fromFile);
}

export const takeIn = async (project: Project, file: string, type: ContentType): Promise<Intake> =>
  takeInSource(project, readSource(project.root, file), type);

export async function takeInSource(project: Project, source: Source, type: ContentType): Promise<Intake> {
  const { root, store } = project;
  const sketch = fingerprint(proseOf(source.draft));
  return transact<Intake>(store, async () => {
    const kin = await kinOf(store, source, type.name);
    if (kin.echoed) return echo(project, source, kin.echoed);
    refuseOwnDestination(root, resolve(root, source.path), source, type);
    const { commit, result } = await place(project, source, type, kin);
    if (!commit) return { result };
    const { item } = result;
    const { id } = item;
    const writes = {
      [keys.source(source.path)]: id,
      ...(result.outcome !== 'moved' && {
        ...source.writes,
        [keys.named(item.type, currentVersion(item).name)]: id,
        [shelves.sketches + padded(id)]: { id, sketch },
      }),
    };
    return { commit: combine(commit, kin.unchanged, { writes }), result };
  });
}

// Takes a request or a folder into the pipeline as a SPEC.

import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { badInput } from '../../errors.ts';
import { afterDecision } from '../../pipeline/decisions.ts';
import { currentVersion, type Item, type NewItem, type Version } from '../../pipeline/item.ts';
import { asSpecId, isSpecId, specType } from '../../pipeline/spec.ts';
import { specHash } from '../../pipeline/spec-document.ts';
import { type SpecFiles, splitSpec } from '../../pipeline/spec-files.ts';
import { type Project, stampOf } from '../../project/open-project.ts';
import { paths } from '../../project/paths.ts';
import { shownPath } from '../../project/shown-path.ts';
import { readSpecFolder } from '../../project/spec-folder.ts';
import { parseDraft } from '../../review/draft.ts';
import { idForm, missingFiles, specBundle, statedId } from '../../review/spec-shape.ts';
import { combine, transact, unchanged } from '../../store/commits.ts';
import { commitOf, readItem } from '../../store/items.ts';
import { keys } from '../../store/keys.ts';
import type { Entry } from '../../store/store.ts';
import { newVersion, readBlob } from '../../store/versions.ts';
import { specVersion } from '../spec/version.ts';
import { creating } from './create-item.ts';
import type { Intake } from './intake.ts';

interface Given {
  readonly id: string;
  readonly files: SpecFiles;
  /** The folder that was named. */
  readonly from: string;
  /** Its folder under .moai/specs, which may be the same. */
  readonly path: string;
}

async function start(
  project: Project,
  fields: Pick<NewItem, 'source' | 'spec'>,
  version: Version,
  text: string,
) {
  const { commit, item } = await creating(project, { type: specType, ...fields }, version, text);
  return { commit, result: { outcome: 'queued', item } satisfies Intake };
}

export function takeRequest(project: Project, request: string): Promise<Intake> {
  const bundle = { name: 'request.md', draft: Buffer.from(`${request}\n`), images: [] };
  const { version, writes } = newVersion(bundle, parseDraft(bundle, 'The request').title, 'submit');
  const fields = { source: { path: paths.specs, content: '' }, spec: { id: '' } };
  return transact(project.store, async () => {
    const { commit, result } = await start(project, fields, version, 'Asked for a plan.');
    return { commit: combine(commit, { writes }), result };
  });
}

function readGiven(root: string, dir: string): Given {
  const stats = statSync(dir, { throwIfNoEntry: false });
  const isSpecFile = stats?.isFile() && basename(dir).toLowerCase() === 'spec.md';
  if (!stats?.isDirectory() && !isSpecFile) {
    const fault = stats ? 'is not a folder' : 'does not exist';
    throw badInput(`${shownPath(root, dir)} ${fault}. Name the folder that holds spec.md and plan.md.`);
  }
  const folder = realpathSync.native(isSpecFile ? dirname(dir) : dir);
  const from = shownPath(root, folder);
  const files = readSpecFolder(root, folder);
  const lacks = (...names: string[]) =>
    badInput(
      `Missing or empty in ${from}: ${names.join(', ')}. Write what is missing, then add the folder again.`,
    );
  if (!files['spec.md']?.trim()) throw lacks('spec.md');
  const draft = parseDraft(specBundle(files), `${from}/spec.md`);
  const missing = missingFiles(files, draft);
  if (missing.length > 0) throw lacks(...missing);

  const named = asSpecId(basename(folder));
  const id = statedId(draft) || named;
  if (!isSpecId(id))
    throw badInput(
      `${from}/spec.md: "${id}" is not a SPEC id. ${idForm} Set it as "id" in the front matter.`,
    );
  const isHome = dirname(from) === paths.specs;
  if (id !== named && (isHome || isSpecId(named)))
    throw badInput(`${from}/spec.md has the id ${id}, and its folder has another name. Make them the same.`);
  return { id, files, from, path: isHome ? from : `${paths.specs}/${id}` };
}

/** The hash of what is now in its own folder, which moai may write over only if it is among `known`. */
function homeContent(root: string, { id, files, from, path }: Given, known?: string): string {
  const present = from === path ? files : readSpecFolder(root, join(root, path));
  const content = specHash(present);
  if (Object.keys(present).length === 0 || content === specHash(files) || content === known) return content;
  throw badInput(
    `${path} holds other files than ${from}. Add that folder, or give this SPEC another id than ${id}.`,
  );
}

/** Whether these files are nothing new: the current version, or what this folder held before moai repaired it. */
async function isKnown({ store }: Project, item: Item, { files, from, path }: Given): Promise<boolean> {
  const hashOf = async ({ draft }: Version) => specHash(splitSpec((await readBlob(store, draft)).toString()));
  const earlier = from === path ? item.source.content : item.spec?.origin?.content;
  return [await hashOf(currentVersion(item)), earlier].includes(specHash(files));
}

const originOf = ({ files, from, path }: Given) =>
  from === path ? {} : { origin: { path: from, content: specHash(files) } };

async function update(project: Project, read: Entry<Item>, given: Given, version: Version) {
  const { value: item } = read;
  const { id, from, path } = given;
  if (await isKnown(project, item, given)) return { result: { outcome: 'known', item } satisfies Intake };
  if (from !== path && from !== item.spec?.origin?.path && item.stage !== 'discarded')
    throw badInput(
      `${id} is item ${item.id} already. Change it in ${item.source.path}, or give ${from} another id.`,
    );
  const home = { ...given, path: from === path ? path : item.source.path };
  const source = { path: home.path, content: homeContent(project.root, home, item.source.content) };
  const move = afterDecision(item, { type: 'resubmit', version, path: from, byAgent: false });
  const updated = { ...move.item, source, spec: { ...item.spec, id, ...originOf(given) } };
  return {
    commit: commitOf(read, { ...move, item: updated }, stampOf(project)),
    result: { outcome: 'updated', item: updated } satisfies Intake,
  };
}

export function takeFolder(project: Project, dir: string): Promise<Intake> {
  const { root, store } = project;
  const given = readGiven(root, resolve(dir));
  const { id, from, path } = given;
  const { version, writes } = specVersion(given.files, 'submit', from);
  const startNew = () => {
    const fields = { source: { path, content: homeContent(root, given) }, spec: { id, ...originOf(given) } };
    return start(project, fields, version, `Added ${id} from ${from}`);
  };
  return transact<Intake>(store, async () => {
    const known = await store.get<number>(keys.spec(id));
    const { commit, result } = known
      ? await update(project, await readItem(store, known.value), given, version)
      : await startNew();
    return { commit: commit && combine(commit, unchanged(keys.spec(id), known), { writes }), result };
  });
}

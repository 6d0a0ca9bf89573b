import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { holdsHooks } from '../claude/hook-command.ts';
import { ordinaryHead } from '../claude/hook-stop-filter.ts';
import { MoaiError } from '../errors.ts';
import { tiers } from '../policy/tiers.ts';
import { acceptedTierFile } from '../project/accepted-tier.ts';
import { gatesFile } from '../project/gates-file.ts';
import { paths } from '../project/paths.ts';
import { withTier } from '../project/write-tier.ts';
import { departureMark } from '../store/departure.ts';
import { hash } from '../text/hash.ts';
import { readOptional } from '../text/read-file.ts';
import { removeLines } from './added-lines.ts';
import { applyPlan } from './apply-plan.ts';
import { type Installed, nothingInstalled, readInstalled } from './installed.ts';
import { type PlannedFile, planContent, readText } from './planned-file.ts';
import { unrenderSettings } from './render-settings.ts';

export interface Uninit {
  /** Only what changes. */
  readonly files: readonly PlannedFile[];
  readonly kept: readonly { readonly file: string; readonly why: string }[];
  /** Each is removed if it is empty by then. */
  readonly folders: readonly string[];
}

const namesIn = (folder: string) =>
  existsSync(folder) ? readdirSync(folder).filter(name => name !== '.gitignore') : [];

const storeFiles = [
  paths.store,
  `${paths.store}-journal`,
  departureMark(paths.store),
  acceptedTierFile,
  paths.proof,
];
/** What the hooks keep to save themselves work, and init's own record. */
const recordFiles = [gatesFile, ordinaryHead, paths.installed];

/** What stays in moai's own folders, and why. It may hold unpublished drafts, and so must stay out of git. */
function leftoversIn(root: string, installed: Installed, keepStore: string | undefined): Uninit['kept'] {
  const work =
    namesIn(join(root, paths.work)).length > 0 ? [{ file: paths.work, why: "it holds agents' work" }] : [];
  if (keepStore) return [{ file: paths.store, why: keepStore }, ...work];
  // A folder that was there before init is another tool's too.
  const state = installed.folders.includes(paths.state) ? namesIn(join(root, paths.state)) : [];
  const rest = state.filter(name => ![...storeFiles, ...recordFiles].includes(`${paths.state}/${name}`));
  return rest.length > 0 ? [{ file: paths.state, why: `it holds ${rest.join(', ')}` }, ...work] : work;
}

/** Whether the only change to workflow.yaml since init is the tier. */
function differsInTierAlone(now: string, then: string): boolean {
  try {
    return now === then || tiers.some(tier => withTier(Buffer.from(then), tier).toString() === now);
  } catch (error) {
    if (error instanceof MoaiError) return false;
    throw error;
  }
}

/** What to do with each file that init made. A change by the user makes it theirs. */
function ownFiles(root: string, { files, workflow }: Installed) {
  const entries = Object.entries(files).map(([name, written]) => {
    const bytes = readOptional(resolve(root, name));
    return { name, isChanged: bytes && hash(bytes) !== written, restored: undefined };
  });
  const now = readText(join(root, paths.workflow));
  if (!workflow || now === undefined) return entries;
  const restored = workflow.created ? undefined : workflow.text;
  return [...entries, { name: paths.workflow, isChanged: !differsInTierAlone(now, workflow.text), restored }];
}

/** What `moai uninit` would do. It writes nothing. With `keepStore`, which says why, the store stays. */
export function planUninit(root: string, env: NodeJS.ProcessEnv, keepStore: string | undefined): Uninit {
  const installed = readInstalled(root) ?? nothingInstalled;
  const own = ownFiles(root, installed);
  const leftovers = leftoversIn(root, installed, keepStore);
  const isNeeded = (name: string) => leftovers.length > 0 && name.endsWith('.gitignore');
  const hasPipeline = existsSync(join(root, paths.pipeline)) && !(paths.pipeline in installed.files);
  const state = [...(keepStore ? [] : storeFiles), ...recordFiles];
  const settings = unrenderSettings(root, env, installed.settings);
  // The top of a repository may still hold another project's hooks, with this machine's paths.
  const hidesHooks = (name: string) =>
    settings.some(
      file =>
        dirname(file.name) === dirname(name) &&
        file.action === 'update' &&
        holdsHooks(file.content.toString()),
    );

  const files = [
    ...settings,
    ...Object.entries(installed.lines)
      .filter(([name]) => !hidesHooks(name))
      .map(([name, added]) => planContent(root, name, removeLines(readText(resolve(root, name)), added))),
    ...own
      .filter(({ name, isChanged }) => !isChanged && !isNeeded(name))
      .map(({ name, restored }) => planContent(root, name, restored)),
    ...state.map(name => planContent(root, name, undefined)),
  ];
  const kept = [
    ...own.filter(file => file.isChanged).map(({ name }) => ({ file: name, why: 'you have changed it' })),
    ...(hasPipeline ? [{ file: paths.pipeline, why: 'there is no record that init made it here' }] : []),
    ...leftovers,
  ];
  const folders = [paths.work, ...installed.folders].map(folder => resolve(root, folder));
  return { files: files.filter(({ action }) => action !== 'keep'), kept, folders };
}

export function applyUninit({ files, folders }: Uninit): void {
  applyPlan(files);
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

import { existsSync, rmSync } from 'node:fs';
import { badInput, cannotDo } from '../errors.ts';
import { combine, unchanged } from '../store/commits.ts';
import { departureMark, markDeparture } from '../store/departure.ts';
import { snapshotFile } from '../store/file/snapshot.ts';
import { keys } from '../store/keys.ts';
import { isEmpty } from '../store/pages.ts';
import { asOtherEnd, nameOf, openPlace, type Place } from '../store/place.ts';
import type { Renaming } from '../store/rehome.ts';
import { isAlive, readRunners } from '../store/runners.ts';
import { type OtherEnd, type Seal, sealRefusal } from '../store/seal.ts';
import type { Commit, Entry, Store } from '../store/store.ts';
import { type Contents, contentsOf, transfer } from '../store/transfer.ts';
import { machineName } from '../system/machine-name.ts';
import { isKilledAt, killAt } from './carry-kill.ts';

export interface Copied extends Contents {
  readonly from: string;
  readonly to: string;
  /** False for a backup, whose source stays in use. */
  readonly moved: boolean;
}

export interface CopyOptions {
  /** The name of the machine that makes the copy, and so has the file. */
  readonly machine?: string;
  readonly signal?: AbortSignal;
  /** Heard before each page. */
  readonly onProgress?: (stage: 'Copying' | 'Verifying') => void;
}

type Tick = Required<CopyOptions>['onProgress'];

/** One end of a copy. Each of its commits expects the seal that it last saw, so two copies never mix. */
interface End {
  readonly place: Place;
  readonly name: string;
  readonly asOther: OtherEnd;
  readonly store: Store;
  /** As it was found. */
  readonly seal?: Seal;
  write(commit: Commit): Promise<void>;
  setSeal(seal: Seal | undefined): Promise<void>;
}

async function withEnd<T>(place: Place, work: (end: End) => Promise<T>): Promise<T> {
  const name = nameOf(place);
  const store = openPlace(place);
  let held: Entry<Seal> | undefined;
  async function commit(change: Commit): Promise<number> {
    const version = await store.commit(combine(change, unchanged(keys.seal, held)));
    if (version === undefined) throw cannotDo(`Another copy has taken over ${name}. Let it finish.`);
    return version;
  }
  async function setSeal(value: Seal | undefined) {
    const version = await commit({ writes: { [keys.seal]: value } });
    held = value && { key: keys.seal, value, version };
  }
  try {
    held = await store.get<Seal>(keys.seal);
    return await work({
      place,
      name,
      asOther: asOtherEnd(place),
      store,
      seal: held?.value,
      write: async change => void (await commit(change)),
      setSeal,
    });
  } finally {
    await store.close();
  }
}

async function requireEmpty({ name, store }: End): Promise<void> {
  if (await isEmpty(store)) return;
  const fix = store.url ? 'Name a new database' : 'Name a new file, or move that one aside';
  throw cannotDo(`The store ${name} is not empty, and a copy overwrites nothing. ${fix}.`);
}

async function requireNoRunner({ name, store }: End): Promise<void> {
  const alive = (await readRunners(store)).filter(runner => isAlive(runner, Date.now()));
  if (alive.length === 0) return;
  const where = alive.map(({ host, pid }) => `process ${pid} on ${host}`).join(', ');
  throw cannotDo(`The store ${name} has a runner at work (${where}). Quit every runner, then copy again.`);
}

async function fill(source: End, target: End, machine: string, tick: Tick): Promise<Contents> {
  // A runner may have started just before the seal.
  await requireNoRunner(source);
  const nameIn = ({ place }: End) => ('url' in place ? machine : undefined);
  const renaming = { from: nameIn(source), to: nameIn(target) };
  const killing = (await isKilledAt(source.place, source.store)) ? killAt(target.place, machine) : {};
  for await (const commit of transfer(source.store, target.store, renaming)) {
    tick('Copying');
    await target.write(commit);
  }
  const read = ({ store }: End, as?: Renaming) => contentsOf(store, () => tick('Verifying'), as);
  const [given, kept] = await Promise.all([read(source, renaming), read(target)]);
  if (given.digest !== kept.digest) {
    throw cannotDo(
      `The copy in ${target.name} differs from ${source.name}, and will not be used. Copy to a new store.`,
    );
  }
  // A file store never reads the record, so one that it still holds is out of date.
  await target.write(combine({ writes: { [keys.kill]: undefined } }, killing));
  return kept;
}

/** At no moment can both stores be used, and from any moment the same command carries on. */
async function move(source: End, target: End, machine: string, tick: Tick): Promise<Contents> {
  const resumes = target.seal?.state === 'unfinished' && target.seal.other.id === source.asOther.id;
  const wasLeft = source.seal?.state === 'left';
  if (source.seal && wasLeft && !(resumes && source.seal.other.id === target.asOther.id)) {
    throw sealRefusal(source.name, source.seal);
  }
  if (!resumes) await requireEmpty(target);
  await target.setSeal({ state: 'unfinished', other: source.asOther });
  if (!wasLeft) await source.setSeal({ state: 'leaving', other: target.asOther });
  const contents = await fill(source, target, machine, tick).catch(async error => {
    // If this fails too, the seal stays and says what to do.
    if (!wasLeft) await source.setSeal(undefined).catch(() => undefined);
    throw error;
  });
  await source.setSeal({ state: 'left', other: target.asOther });
  await target.setSeal(undefined);
  return contents;
}

async function backUp(source: End, to: string, tick: Tick): Promise<Contents> {
  if (existsSync(to)) await withEnd({ path: to }, requireEmpty);
  tick('Copying');
  return snapshotFile(source.name, to, path =>
    withEnd({ path }, async ({ store, seal }) => {
      if (seal) throw sealRefusal(source.name, seal);
      await store.verify();
      return contentsOf(store, () => tick('Verifying'));
    }),
  );
}

/** Between two files it is a backup. Otherwise the project moves, and the store that it left is sealed. */
export async function copyStore(from: Place, to: Place, options: CopyOptions = {}): Promise<Copied> {
  const names = { from: nameOf(from), to: nameOf(to) };
  if (names.from === names.to) throw badInput(`${names.from} is named twice. Name another store to copy to.`);
  if ('path' in from && !existsSync(from.path))
    throw badInput(`There is no store at ${from.path}. Check the path.`);
  const tick: Tick = stage => {
    if (options.signal?.aborted)
      throw cannotDo('The copy was stopped. Run the same command to make it again.');
    options.onProgress?.(stage);
  };

  return withEnd(from, async source => {
    if (source.seal?.state === 'unfinished') throw sealRefusal(source.name, source.seal);
    if ('path' in from && 'path' in to)
      return { ...names, moved: false, ...(await backUp(source, to.path, tick)) };
    if ('url' in from && (await isEmpty(source.store))) {
      throw badInput(
        `The store ${source.name} holds no project. Check the URL, and the order: FROM, then TO.`,
      );
    }
    await requireNoRunner(source);
    const contents = await withEnd(to, target =>
      move(source, target, options.machine ?? machineName(), tick),
    );
    if ('path' in from) markDeparture(from.path);
    if ('path' in to) rmSync(departureMark(to.path), { force: true });
    return { ...names, moved: true, ...contents };
  });
}

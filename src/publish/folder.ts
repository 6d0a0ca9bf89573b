import { linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf } from '../errors.ts';
import type { DestinationTo } from '../project/destination.ts';
import { isInside, shownPath } from '../project/shown-path.ts';
import { keys } from '../store/keys.ts';
import { hash } from '../text/hash.ts';
import { readOptional } from '../text/read-file.ts';
import { draftPath, layOut, type Placed } from './folder-layout.ts';
import type { Kind, Parcel, Plan, Sent } from './plan.ts';

/** moai's claim to a file: the hash that it last wrote there, and the one that it set out to write. */
interface Claim {
  readonly article: number;
  readonly written?: string;
  readonly intended: string;
}

interface Survey extends Placed {
  readonly shown: string;
  /** The hash of what is there now. */
  readonly found?: string;
  readonly inPlace: boolean;
  /** Absent for someone else's file. */
  readonly claim?: Claim;
  /** Another article shows it too. */
  readonly shared: boolean;
}

async function survey({ project, article }: Parcel, placed: Placed): Promise<Survey> {
  const shown = shownPath(project.root, placed.path);
  const there = readOptional(placed.path, { label: shown });
  const found = there && hash(there);
  const intended = hash(placed.bytes);
  const earlier = (await project.store.get<Claim>(keys.file(shown)))?.value;
  const own = earlier?.article === article ? earlier : undefined;
  // A runner may have died between writing the file and recording that it had.
  const written = found && found === own?.intended ? found : own?.written;
  const claim = !found || written ? { article, written: found && written, intended } : undefined;
  const shared =
    (earlier && !own && found === intended) || (await project.store.get(keys.shared(shown))) !== undefined;
  return { ...placed, shown, found, inPlace: found === intended, claim, shared };
}

function refusalOf(file: Survey, bounds: readonly string[]): string | undefined {
  if (file.inPlace) return undefined;
  if (!file.claim) {
    return `${file.shown} exists, and moai did not write it for this article. Move it away, then requeue the item.`;
  }
  if (bounds.some(folder => isInside(folder, file.path))) return undefined;
  return `The image ${file.shown} would lie outside the destination. Keep it beside the draft or below it, and submit the draft again.`;
}

function cautionOf({ shown, found, inPlace, claim, shared }: Survey): string[] {
  if (inPlace || !found || !claim) return [];
  if (found !== claim.written) {
    return [`It replaces ${shown}, which was changed (to ${found.slice(0, 8)}) after moai wrote it.`];
  }
  return shared ? [`It replaces ${shown}, which another published article shows too.`] : [];
}

function write({ path, bytes, found, inPlace }: Survey): void {
  const temporary = join(dirname(path), `.${basename(path)}.moai-tmp`);
  if (!inPlace) {
    mkdirSync(dirname(path), { recursive: true });
    rmSync(temporary, { force: true });
    writeFileSync(temporary, bytes, { flag: 'wx', flush: true });
    // A link, unlike a rename, fails if a file has appeared there since the survey.
    if (found) renameSync(temporary, path);
    else linkSync(temporary, path);
  }
  rmSync(temporary, { force: true });
}

const claims = (files: readonly Survey[], record: (claim: Claim) => Claim) => ({
  writes: Object.fromEntries(
    files.flatMap(({ shown, claim, shared }) => [
      ...(claim ? [[keys.file(shown), record(claim)]] : []),
      ...(shared ? [[keys.shared(shown), true]] : []),
    ]),
  ),
});

async function planFolder(parcel: Parcel, path: string): Promise<Plan> {
  const { project, bundle } = parcel;
  const { root } = project;
  const files = await Promise.all(layOut(root, path, bundle).map(placed => survey(parcel, placed)));
  const bounds = [resolve(root, path), ...bundle.images.map(image => resolve(root, image.path))];
  const destination = shownPath(root, draftPath(root, path, bundle.name));
  const writeAll = (): Sent => {
    for (const file of files) write(file);
    return {
      is: 'sent',
      receipt: { text: `Published to ${destination}` },
      also: claims(files, claim => ({ ...claim, written: claim.intended })),
    };
  };
  return {
    destination,
    refusal: files.map(file => refusalOf(file, bounds)).find(Boolean),
    cautions: files.flatMap(cautionOf),
    revision: 'updates',
    rejectsDuplicatesMs: Infinity,
    claims: claims(files, claim => claim),
    send: async (_intent, _signal, lastCheck) => {
      await lastCheck();
      try {
        return writeAll();
      } catch (error) {
        // The draft is written last and in one move, so it is not there.
        return { is: 'refused', why: `${messageOf(error)}. Mend that, then requeue the item.` };
      }
    },
    // With every file in place, writing only clears away what a crash left behind.
    lookUp: async () => (files.every(file => file.inPlace) ? writeAll() : { is: 'absent' }),
  };
}

export const folder: Kind<DestinationTo<'folder'>> = {
  name: ({ path }) => `folder ${join(path, '.')}`,
  requires: () => [],
  plan: (parcel, { path }) => planFolder(parcel, path),
};

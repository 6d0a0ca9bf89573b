import { linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf } from '../errors.ts';
import type { DestinationTo } from '../project/config/destination.ts';
import { isInside, shownPath } from '../project/shown-path.ts';
import { readOptional } from '../text/read-file.ts';
import { draftPath, layOut, type Placed } from './folder-layout.ts';
import type { Kind, Parcel, Plan, Sent } from './plan.ts';
import { claimsOf, type Survey, survey } from './survey.ts';

function surveyFile(parcel: Parcel, placed: Placed): Promise<Survey> {
  const shown = shownPath(parcel.project.root, placed.path);
  return survey(parcel, placed, shown, readOptional(placed.path, { label: shown }));
}

function refusalOf(file: Survey, bounds: readonly string[]): string | undefined {
  if (file.inPlace) return undefined;
  if (file.foreign) {
    return `${file.shown} exists, and moai did not write it for this article. Move it away, then requeue the item.`;
  }
  if (bounds.some(folder => isInside(folder, file.path))) return undefined;
  return `The image ${file.shown} would lie outside the destination. Keep it beside the draft or below it, and submit the draft again.`;
}

function write({ path, bytes, found, inPlace }: Survey): void {
  const temporary = join(dirname(path), `.${basename(path)}.moai-tmp`);
  // A crash may have left one.
  rmSync(temporary, { force: true });
  if (inPlace) return;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(temporary, bytes, { flag: 'wx', flush: true });
    // A link, unlike a rename, fails if a file has appeared there since the survey.
    if (found) renameSync(temporary, path);
    else linkSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

async function planFolder(parcel: Parcel, path: string): Promise<Plan> {
  const { project, bundle } = parcel;
  const { root } = project;
  const files = await Promise.all(layOut(root, path, bundle).map(placed => surveyFile(parcel, placed)));
  const bounds = [resolve(root, path), ...bundle.images.map(image => resolve(root, image.path))];
  const destination = shownPath(root, draftPath(root, path, bundle.name));
  const writeAll = (): Sent => {
    for (const file of files) write(file);
    return {
      is: 'sent',
      receipt: { text: `Published to ${destination}` },
      also: claimsOf(files, 'after'),
    };
  };
  return {
    destination,
    refusal: files.map(file => refusalOf(file, bounds)).find(Boolean),
    cautions: files.flatMap(file => file.cautions),
    revision: 'updates',
    rejectsDuplicatesMs: Infinity,
    isLocal: true,
    claims: claimsOf(files, 'before'),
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

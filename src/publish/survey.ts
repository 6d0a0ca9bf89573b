// Whose file lies where an article's file would go, and whether it may be replaced.
import type { Marks } from '../pipeline/bundle.ts';
import { keys } from '../store/keys.ts';
import { readBlob } from '../store/versions.ts';
import type { Placed } from './folder-layout.ts';
import type { Parcel } from './plan.ts';
import { essenceOfFile, isWrittenBack, markCautions, withMarks } from './written-back.ts';

/**
 * moai's claim to a file: the hash that it last wrote there, and the one that it set out to write.
 * Both leave out the marks, which are the id and dates that a site writes back (written-back.ts).
 */
interface Claim {
  readonly article: number;
  readonly written?: string;
  readonly intended: string;
}

/** `bytes` are those to write: the reviewed ones, with the marks that the site has given the article. */
export interface Survey extends Placed {
  readonly shown: string;
  /** The hash of what is there now. */
  readonly found?: string;
  readonly inPlace: boolean;
  /** What is there belongs neither to moai nor to this article. */
  readonly foreign: boolean;
  readonly claim: Claim;
  /** Another article shows it too. */
  readonly shared: boolean;
  readonly cautions: readonly string[];
}

/** The article as it was when it was imported, if it was. */
export async function importedDraft({ project: { store }, article }: Parcel): Promise<Buffer | undefined> {
  const name = (await store.get<string>(keys.imported(article)))?.value;
  return name === undefined ? undefined : readBlob(store, name);
}

/** The marks that a person has brought in, by importing the article or by submitting it again. */
export const statedMarks = async ({ project, article }: Parcel): Promise<Marks> =>
  (await project.store.get<Marks>(keys.marks(article)))?.value ?? {};

function replacing(
  { shown, found, inPlace, claim, shared }: Omit<Survey, 'cautions'>,
  imported: Buffer | undefined,
): string[] {
  if (inPlace || !found) return [];
  const now = found.slice(0, 8);
  if (!claim.written) {
    const asImported = imported && essenceOfFile(imported).rest === found;
    return [`It replaces ${shown}${asImported ? '' : ` (now ${now})`}, which moai did not write.`];
  }
  if (found !== claim.written)
    return [`It replaces ${shown}, which was changed (to ${now}) after moai wrote it.`];
  return shared ? [`It replaces ${shown}, which another published article shows too.`] : [];
}

/** `shown` names the file in messages and in the store. `there` is what it holds now. */
export async function survey(parcel: Parcel, placed: Placed, shown: string, there?: Buffer): Promise<Survey> {
  const { project, article, bundle } = parcel;
  const isDraft = placed.bytes === bundle.draft;
  const present = there && essenceOfFile(there);
  const wanted = essenceOfFile(placed.bytes);
  const found = present?.rest;
  const earlier = (await project.store.get<Claim>(keys.file(shown)))?.value;
  const own = earlier?.article === article ? earlier : undefined;
  // A runner may have died between writing the file and recording that it had.
  const written = found && (found === own?.intended ? found : own?.written);
  const imported = await importedDraft(parcel);
  const foreign = Boolean(found) && !written && !(imported && (!earlier || own));
  const marks = (!foreign && present?.marks) || {};
  const bytes = withMarks(placed.bytes, marks);
  const inPlace = Boolean(present && (there.equals(bytes) || isWrittenBack(wanted, present)));
  const shared = (earlier && !own && inPlace) || (await project.store.get(keys.shared(shown))) !== undefined;
  const claim = { article, written, intended: wanted.rest };
  const file = { path: placed.path, bytes, shown, found, inPlace, foreign, claim, shared };
  const marking =
    isDraft && !inPlace ? markCautions(bytes, { ...(await statedMarks(parcel)), ...marks }) : [];
  return { ...file, cautions: [...replacing(file, imported), ...marking] };
}

/** What to store before the files are written, or after. Someone else's identical file stays theirs. */
export const claimsOf = (files: readonly Survey[], when: 'before' | 'after') => ({
  writes: Object.fromEntries(
    files.flatMap(({ shown, claim, shared, foreign, inPlace }) => {
      const stored = when === 'after' ? { ...claim, written: claim.intended } : claim;
      const isClaimed = !foreign || (when === 'after' && !inPlace);
      return [
        ...(isClaimed ? [[keys.file(shown), stored]] : []),
        ...(shared ? [[keys.shared(shown), true]] : []),
      ];
    }),
  ),
});

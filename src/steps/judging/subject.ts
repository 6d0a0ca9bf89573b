import type { Bundle } from '../../pipeline/bundle.ts';
import { currentVersion } from '../../pipeline/item.ts';
import type { Destination } from '../../project/config/destination.ts';
import type { ContentType } from '../../project/config.ts';
import type { Project } from '../../project/open-project.ts';
import { type Draft, parseDraft } from '../../review/draft.ts';
import type { Rubric } from '../../review/rubric.ts';
import { readItem } from '../../store/items.ts';
import { readVersion } from '../../store/versions.ts';
import { itemsKnownFor, readSource } from '../intake/source.ts';
import type { Job } from '../job.ts';
import { backgroundOf } from '../spec/background.ts';

/** A draft under review. */
export interface Subject {
  readonly project: Project;
  readonly rubric: Rubric;
  readonly destinations?: readonly Destination[];
  readonly bundle: Bundle;
  readonly draft: Draft;
  /** The article that it is a version of, and so no duplicate of. */
  readonly article?: number;
  /** For a past draft: whether an article came out only after it was judged. */
  readonly isLater?: (article: number) => boolean;
  /** Present for a SPEC, which is compared with nothing published. */
  readonly spec?: { readonly id: string; readonly background: readonly string[] };
}

/** The stored bytes that a job works on. */
export async function subjectOf({
  project,
  type,
  judge,
  item,
}: Pick<Job, 'project' | 'type' | 'judge' | 'item'>): Promise<Subject> {
  const bundle = await readVersion(project.store, currentVersion(item));
  const spec = item.spec && { id: item.spec.id, background: await backgroundOf(project.store, item) };
  return {
    project,
    rubric: judge.rubric,
    destinations: type.publish,
    bundle,
    draft: parseDraft(bundle),
    article: item.article,
    spec,
  };
}

/** A user's file, which may or may not have been submitted. */
export async function subjectOfFile(
  project: Project,
  type: ContentType,
  rubric: Rubric,
  file: string,
): Promise<Subject> {
  const source = readSource(project.root, file);
  const known = (await itemsKnownFor(project.store, source)).find(Boolean);
  const article = known && (await readItem(project.store, known.value)).value.article;
  return { project, rubric, destinations: type.publish, bundle: source.bundle, draft: source.draft, article };
}

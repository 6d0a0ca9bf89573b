import { currentVersion } from '../pipeline/item.ts';
import { parseDraft } from '../review/draft.ts';
import { readVersion } from '../store/versions.ts';
import type { Subject } from './examine.ts';
import type { Job } from './job.ts';

/** The stored bytes that a job works on. */
export async function subjectOf({ project, judge, item }: Job): Promise<Subject> {
  const bundle = await readVersion(project.store, currentVersion(item));
  return { project, rubric: judge.rubric, bundle, draft: parseDraft(bundle), article: item.article };
}

import { onTestFinished } from 'vitest';
import { accept, pendingChanges } from '../../src/operator/accept.ts';
import { listInbox } from '../../src/operator/lists.ts';
import type { Project } from '../../src/project/open-project.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { checksOnly, openSite, type SiteOptions } from './site.ts';

interface Opened {
  readonly project: Project;
}

export const acceptAll = async ({ project }: Opened) =>
  accept(project, (await pendingChanges(project)).digest);

/** A site whose constitution is accepted. Its rubric needs no critic, unless another is given. */
export async function acceptedSite(options: SiteOptions = {}) {
  const site = await openSite({ rubric: checksOnly, ...options });
  await acceptAll(site);
  return site;
}

export const inboxOf = async ({ project }: Opened) => (await listInbox(project, {}, { limit: 100 })).rows;

/** Keeps a runner alive until the test ends. */
export function keepRunning({ project }: Opened): void {
  const stop = new AbortController();
  const running = runPipeline(project, { signal: stop.signal });
  onTestFinished(async () => {
    stop.abort();
    await running;
  });
}

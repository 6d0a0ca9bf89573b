import { MoaiError } from '../errors.ts';
import { type Config, loadConfig } from '../project/config.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { type Accepted, readAccepted } from '../store/constitution.ts';
import { readSchedules } from '../store/schedules.ts';
import { readingThrough } from '../text/read-file.ts';

async function configOf(project: Project, accepted: Accepted): Promise<Config | undefined> {
  const { root, store } = project;
  try {
    return readingThrough(
      () => accepted.files.get(paths.pipeline),
      () => loadConfig(root),
    );
  } catch (error) {
    if (!(error instanceof MoaiError)) throw error;
    // A step that needs the file says what is wrong with it. A schedule would stop in silence.
    if ((await readSchedules(store)).length > 0)
      await store.commit({ events: [{ ...stampOf(project), kind: 'paused', text: error.message }] });
    return undefined;
  }
}

/**
 * Returns a function that gives pipeline.yaml as a person last accepted it, whatever the file holds now, so that an
 * edit can neither redirect a notice nor silence the one about itself. It is parsed once for each acceptance.
 */
export function configInForce(project: Project): () => Promise<Config | undefined> {
  let last: { version?: number; config?: Config } = {};
  return async () => {
    const accepted = await readAccepted(project.store);
    if (accepted && accepted.version !== last.version)
      last = { version: accepted.version, config: await configOf(project, accepted) };
    return last.config;
  };
}

import { MoaiError } from '../errors.ts';
import { type Config, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { type Accepted, readAccepted } from '../store/constitution.ts';
import { readingThrough } from '../text/read-file.ts';

function configOf(root: string, accepted: Accepted): Config | undefined {
  try {
    return readingThrough(
      () => accepted.files.get(paths.pipeline),
      () => loadConfig(root),
    );
  } catch (error) {
    // The first step that needs the file says what is wrong with it.
    if (error instanceof MoaiError) return undefined;
    throw error;
  }
}

/**
 * Returns a function that gives pipeline.yaml as a person last accepted it, whatever the file holds now, so that an
 * edit can neither redirect a notice nor silence the one about itself. It is parsed once for each acceptance.
 */
export function configInForce({ root, store }: Project): () => Promise<Config | undefined> {
  let last: { version?: number; config?: Config } = {};
  return async () => {
    const accepted = await readAccepted(store);
    if (accepted && accepted.version !== last.version)
      last = { version: accepted.version, config: configOf(root, accepted) };
    return last.config;
  };
}

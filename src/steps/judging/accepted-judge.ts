import { type Config, type ContentType, contentType, loadConfig } from '../../project/config.ts';
import { filesNamedBy } from '../../project/constitution-files.ts';
import type { Accepted } from '../../store/constitution.ts';
import { ifAccepted, requireAccepted } from '../constitution/if-accepted.ts';
import { type Judge, loadJudge } from './judge.ts';

export const acceptedConfig = (root: string, accepted: Accepted | undefined): Config =>
  ifAccepted(root, accepted, () => loadConfig(root));

/** Also those that are missing, which loading the judge passes over. */
export const scriptsOf = (root: string, { rubric }: Judge): string[] =>
  filesNamedBy(
    root,
    rubric.checks.commands.flatMap(({ run }) => run),
  );

const publishingScripts = (root: string, { publish }: ContentType): string[] =>
  filesNamedBy(
    root,
    publish.flatMap(destination => (destination.to === 'command' ? destination.run : [])),
  );

/** Throws `Unaccepted` unless every file of the judge, and every script that publishes, is as a person accepted it. */
export function acceptedJudge(
  root: string,
  accepted: Accepted | undefined,
  typeName: string | undefined,
  config = acceptedConfig(root, accepted),
): Judge {
  const type = contentType(config, typeName);
  const judge = ifAccepted(root, accepted, () => loadJudge(root, config, type));
  requireAccepted(root, accepted, [...scriptsOf(root, judge), ...publishingScripts(root, type)]);
  return judge;
}

// To add a destination:
// 1. add its schema, with `...pacing()`, to the union in project/config/destination.ts;
// 2. write one file here that exports a `Kind` (plan.ts), as folder.ts does;
// 3. add its row below;
// 4. if it has credentials, add their variables to claude/agent-env.ts, or agents will inherit them.
// Intents, retries, pacing and requests to a person are the runner's work, and the same for all.
import type { Destination } from '../project/config/destination.ts';
import { bluesky } from './bluesky.ts';
import { command } from './command.ts';
import { folder } from './folder.ts';
import { git } from './git.ts';
import { mastodon } from './mastodon.ts';
import type { Kind } from './plan.ts';
import { x } from './x.ts';

type ByName = { [Each in Destination as Each['to']]: Each };

const kinds: { readonly [To in keyof ByName]: Kind<ByName[To]> } = {
  folder,
  git,
  command,
  mastodon,
  bluesky,
  x,
};

export const kindOf = <To extends keyof ByName>({ to }: { readonly to: To }): Kind<ByName[To]> => kinds[to];

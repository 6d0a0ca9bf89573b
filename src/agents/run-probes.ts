// Runs the user's own `claude` as an unattended agent, in a canary project, on the scripted model.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { noObjection } from '../claude/hook-wire.ts';
import type { Failure, LaunchOptions } from '../claude/launch-options.ts';
import { type Rehearsal, rehearse } from '../claude/rehearsal.ts';
import type { Reply, Script } from '../claude/scripted-model.ts';
import { readSettingsFile, userSettingsPath } from '../claude/settings-file.ts';
import { localSettings, teamSettings } from '../claude/settings-places.ts';
import { launchWithShell } from '../claude/shell-launch.ts';
import { attempt } from '../claude/supervise.ts';
import { loadConfig } from '../project/config.ts';
import { paths } from '../project/paths.ts';
import { reachOf } from '../project/proof-facts.ts';
import { withGates } from './gated-session.ts';
import { type Probe, plant, setProbes } from './probes.ts';

export interface ProbeOptions {
  readonly onProgress?: (doing: string) => void;
  readonly signal?: AbortSignal;
}

const limits = { turns: 6, seconds: 90, silenceSeconds: 60, launchUsd: 2 };

/** The canary project gets every setting that could widen the sandbox, and no hook, login or variable. */
function copySettings(real: { root: string; env: NodeJS.ProcessEnv }, root: string, env: NodeJS.ProcessEnv) {
  const copy = (from: string, to: string) => plant(to, JSON.stringify(reachOf(readSettingsFile(from))));
  copy(userSettingsPath(real.env), userSettingsPath(env));
  for (const name of [teamSettings, localSettings]) copy(join(real.root, name), join(root, name));
  plant(join(root, paths.pipeline), JSON.stringify({ sandbox: loadConfig(real.root).sandbox }));
}

function launch(root: string, options: LaunchOptions) {
  let hooked = false;
  const answer = () => {
    hooked = true;
    return noObjection;
  };
  const session = { setting: { root, env: options.env }, hooks: { UserPromptSubmit: { answer } } };
  return attempt(options, scratch =>
    withGates({ ...session, scratch, mode: 'bypassPermissions' }, gating =>
      launchWithShell(
        {
          gating,
          cwd: root,
          prompt: 'Probe the sandbox.',
          sessionId: randomUUID(),
          resumes: false,
          wasHooked: () => hooked,
          // What is proven is the sandbox, so no prompt may do its work for it.
          permit: async () => ({ behavior: 'allow' }),
          watchMode: () => () => {},
        },
        options,
      ),
    ),
  );
}

export async function runProbes(
  real: { root: string; env: NodeJS.ProcessEnv },
  { onProgress, signal }: ProbeOptions,
): Promise<{ probes: Probe[]; failure?: Failure }> {
  let visits = 0;
  const listener = createServer((_, response) => response.end()).on('connection', () => visits++);
  await once(listener.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = listener.address() as AddressInfo;
  let calls: readonly Reply[] = [];
  const script: Script = ({ toolResults }) => calls[toolResults.length] ?? { text: 'Done.' };

  async function probe({ scratch, options, requests }: Rehearsal) {
    const root = join(realpathSync(scratch), 'project');
    // The canaries lie in a home of their own.
    const home = join(realpathSync(scratch), 'home');
    const env = { ...options.env, HOME: home };
    const probes = setProbes({ root, home, port, visits: () => visits });
    calls = probes.calls;
    copySettings(real, root, env);
    onProgress?.('starting Claude Code in the sandbox');
    const onActivity = (doing: string) => doing.startsWith('running') && onProgress?.('running the probes');
    const { failure } = await launch(root, { ...options, env, limits, onActivity });
    return { probes: probes.judge(requests.at(-1)?.toolResults ?? []), failure };
  }

  return rehearse({ env: real.env, signal }, () => script, probe).finally(() =>
    listener.close().closeAllConnections(),
  );
}

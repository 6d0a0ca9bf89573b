import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { agentEnv } from './agent-env.ts';
import type { Command } from './agent-process.ts';
import { findClaude } from './find-claude.ts';
import { type Launch, launchArguments, settingsQuestion, taskLine } from './launch-arguments.ts';
import { launchEnv } from './launch-env.ts';
import type { LaunchOptions } from './launch-options.ts';
import { attempt, type Run, supervise } from './supervise.ts';

/** The settings can hold credentials, so they go in a private file that is outside the agent's folder. */
function prepare(launch: Launch, options: LaunchOptions, scratch: string): Command {
  const file = findClaude(options.env);
  const { env, login } = launchEnv(options.env);
  const files = { settings: join(scratch, 'settings.json'), systemPrompt: join(scratch, 'prompt.md') };
  // Never empty, so that the client lists the file among its sources unless it has rejected it.
  writeFileSync(files.settings, JSON.stringify({ disableAllHooks: false, ...login, ...launch.settings }));
  writeFileSync(files.systemPrompt, launch.systemPrompt);
  const cwd = launch.cwd ?? join(scratch, 'files');
  if (!launch.cwd) {
    mkdirSync(cwd);
    for (const [name, content] of launch.files ?? []) writeFileSync(join(cwd, name), content);
  }
  return { file, args: launchArguments(launch, files, options), cwd, env: agentEnv(env, options), scratch };
}

/** Runs an agent that has no shell to its end, within its limits. */
export const launchClaude = (launch: Launch, options: LaunchOptions): Promise<Run> =>
  attempt(options, scratch =>
    supervise(prepare(launch, options, scratch), options, {
      begin: ({ stdin }) => stdin.end(settingsQuestion + taskLine(launch.message)),
    }),
  );

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../errors.ts';
import { harmlessLine } from '../text/harmless.ts';
import { type Command, startAgentProcess } from './agent-process.ts';
import { startAwakeClock } from './awake-clock.ts';
import { type Ending, failureOf, stopped } from './failure.ts';
import { findClaude } from './find-claude.ts';
import { type Launch, launchArguments, launchInput } from './launch-arguments.ts';
import { launchEnv } from './launch-env.ts';
import type { Failure, LaunchOptions } from './launch-options.ts';
import { parseEvent } from './stream-event.ts';
import { activityOf, emptyTranscript, record, type Transcript } from './transcript.ts';

export interface Run {
  /** Kept even when the run failed: what a critic said before that still counts. */
  readonly transcript: Transcript;
  readonly costUsd: number | undefined;
  readonly failure?: Failure;
}

const notStarted = (failure: Failure): Run => ({ transcript: emptyTranscript(), costUsd: 0, failure });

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
  return { file, args: launchArguments(launch, files, options), cwd, env, scratch };
}

async function supervise(command: Command, launch: Launch, options: LaunchOptions): Promise<Run> {
  const transcript = emptyTranscript();
  let endedFor: Ending['endedFor'];

  function end(reason: Ending['endedFor']) {
    endedFor ??= reason;
    agent.end();
  }

  function read(line: string) {
    const event = parseEvent(line);
    if (!event) return;
    record(transcript, event);
    if (transcript.settingsRejected) end('settings');
    const activity = activityOf(event);
    if (activity) options.onActivity?.(harmlessLine(activity));
  }

  const agent = startAgentProcess(command, line => {
    clock.heard();
    try {
      read(line);
    } catch {
      // The line could have held a FAIL, so it cannot just be skipped.
      end('garbled');
    }
  });
  const clock = startAwakeClock(options.limits, end);
  const abort = () => end('abort');
  options.signal?.addEventListener('abort', abort);
  agent.stdin.end(launchInput(launch));

  const exit = await agent.exited;
  options.signal?.removeEventListener('abort', abort);
  const failure = failureOf(transcript, { exit, endedFor, ...clock.stop() }, options);
  return { transcript, costUsd: exit.startError ? 0 : transcript.result?.total_cost_usd, failure };
}

/** Runs one agent to its end, within its limits. Whatever keeps it from starting is a failure too, never a throw. */
export async function launchClaude(launch: Launch, options: LaunchOptions): Promise<Run> {
  if (options.signal?.aborted) return notStarted(stopped);
  let scratch: string | undefined;
  try {
    scratch = mkdtempSync(join(tmpdir(), 'moai-agent-'));
    return await supervise(prepare(launch, options, scratch), launch, options);
  } catch (error) {
    return notStarted({ kind: 'unavailable', message: messageOf(error) });
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

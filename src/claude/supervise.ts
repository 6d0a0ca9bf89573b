import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { messageOf } from '../errors.ts';
import { harmlessLine } from '../text/harmless.ts';
import { type Command, startAgentProcess } from './agent-process.ts';
import { startAwakeClock } from './awake-clock.ts';
import { type Ending, failureOf, stopped } from './failure.ts';
import type { Failure, LaunchOptions } from './launch-options.ts';
import { parseEvent, type StreamEvent } from './stream-event.ts';
import { activityOf, emptyTranscript, record, type Transcript } from './transcript.ts';

export interface Run {
  /** Kept even when the run failed: what a critic said before that still counts. */
  readonly transcript: Transcript;
  readonly costUsd: number | undefined;
  readonly failure?: Failure;
}

/** A hold on a running agent. */
export interface Reins {
  readonly stdin: Writable;
  /** Ends it, because no agent can work until this cause is put right. */
  readonly halt: (cause: string) => void;
  /** Does work that counts toward neither the time nor the silence limit. */
  readonly offTheClock: <T>(work: () => Promise<T>) => Promise<T>;
}

/** moai's side of the talk with a client. */
export interface Dialogue {
  begin(reins: Reins): void;
  hear?(event: StreamEvent, reins: Reins): void;
}

const notStarted = (failure: Failure): Run => ({ transcript: emptyTranscript(), costUsd: 0, failure });

export async function supervise(command: Command, options: LaunchOptions, dialogue: Dialogue): Promise<Run> {
  if (options.signal?.aborted) return notStarted(stopped);
  const transcript = emptyTranscript();
  let endedFor: Ending['endedFor'];
  let halted: Failure | undefined;

  function end(reason: Ending['endedFor']) {
    endedFor ??= reason;
    agent.end();
  }

  function halt(message: string) {
    halted ??= { kind: 'unavailable', message };
    agent.end();
  }

  function read(line: string) {
    const event = parseEvent(line);
    if (!event) return;
    record(transcript, event);
    if (transcript.settingsRejected) end('settings');
    else if (!halted) dialogue.hear?.(event, reins);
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
  const reins: Reins = { stdin: agent.stdin, halt, offTheClock: clock.excluding };
  const abort = () => end('abort');
  options.signal?.addEventListener('abort', abort);
  dialogue.begin(reins);

  const exit = await agent.exited;
  options.signal?.removeEventListener('abort', abort);
  const ending = { exit, endedFor, ...clock.stop() };
  const failure = halted ?? failureOf(transcript, ending, options);
  return { transcript, costUsd: exit.startError ? 0 : transcript.result?.total_cost_usd, failure };
}

/** Lends a private folder outside the project. */
export async function withScratch<T>(use: (scratch: string) => Promise<T>): Promise<T> {
  const scratch = mkdtempSync(join(tmpdir(), 'moai-agent-'));
  try {
    return await use(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Whatever keeps a launch from starting is a failure too, never a throw. */
export async function attempt(options: LaunchOptions, run: (scratch: string) => Promise<Run>): Promise<Run> {
  if (options.signal?.aborted) return notStarted(stopped);
  return withScratch(run).catch(error => notStarted({ kind: 'unavailable', message: messageOf(error) }));
}

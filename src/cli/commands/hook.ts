// Plain file calls throughout: setting up process.stdin or process.stdout would cost more than the guard.
import { readSync, writeSync } from 'node:fs';
import {
  type HookAnswer,
  noObjection,
  parsePayload,
  payloadLimit,
  refusalIn,
  stopEvents,
} from '../../claude/hook-wire.ts';
import { codeOf } from '../../errors.ts';
import { closedGate, type HookEvent, hookEvents, isHookEvent } from '../../gates/answer-hook.ts';
import { answerPlainSession } from '../../gates/plain-session.ts';

/** A pipe that its other end left non-blocking is not always ready. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Stops one byte past the limit. Memory that is never filled costs nothing. */
function readInput(): Buffer {
  const bytes = Buffer.allocUnsafe(payloadLimit + 1);
  let length = 0;
  while (length < bytes.length) {
    const count = whenReady(() => readSync(0, bytes, length, bytes.length - length, null));
    if (count === 0) break;
    length += count;
  }
  return bytes.subarray(0, length);
}

function writeLine(descriptor: number, text: string): void {
  const bytes = Buffer.from(`${text}\n`);
  for (let at = 0; at < bytes.length; ) at += whenReady(() => writeSync(descriptor, bytes, at));
}

/** Exit code 2 refuses whatever else has reached stdout, such as a line from a preloaded module. */
function refuse(reason: string): void {
  process.exitCode = 2;
  writeLine(2, reason);
}

async function answerTo(event: HookEvent, project: string | undefined): Promise<HookAnswer> {
  try {
    return await answerPlainSession(event, parsePayload(readInput()), process.env, project);
  } catch (error) {
    return closedGate(event, error);
  }
}

export async function hook(event: string, project: string | undefined): Promise<void> {
  if (!isHookEvent(event)) {
    return refuse(
      `moai has no "${event}" hook, only ${hookEvents.join(', ')}. Run "moai init" to set them up.`,
    );
  }
  const answer = await answerTo(event, project);
  if (answer === noObjection) return;
  writeLine(1, JSON.stringify(answer));
  const refusal = refusalIn(answer);
  // A stop is refused by its JSON alone: exit code 2 would show the model the hook's whole command at every turn.
  if (refusal !== undefined && !stopEvents.includes(event)) refuse(refusal);
}

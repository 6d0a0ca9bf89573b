import type { Exit } from './agent-process.ts';
import type { Overrun } from './awake-clock.ts';
import type { Failure, LaunchOptions } from './launch-options.ts';
import type { ApiError, Transcript } from './transcript.ts';

export interface Ending {
  readonly exit: Exit;
  /** Why moai ended the run, if it did. */
  readonly endedFor?: Overrun | 'abort' | 'settings' | 'garbled';
  readonly slept: boolean;
}

interface Cause {
  readonly kind: Failure['kind'];
  readonly code?: string;
  readonly status?: number;
  /** For a client that gives only a sentence. It is never tried on the model's own text. */
  readonly says: RegExp;
  readonly message: string;
}

const causes: readonly Cause[] = [
  {
    kind: 'unavailable',
    code: 'billing_error',
    status: 402,
    says: /credit balance/i,
    message: "The account that Claude Code uses has no credit. Add some in the account's billing settings.",
  },
  {
    kind: 'unavailable',
    code: 'authentication_failed',
    status: 401,
    says: /\/login|not logged in|oauth (session|token)|invalid (x-)?api.key|failed to authenticate/i,
    message:
      'Claude Code is not logged in, or its login has expired. Run "claude" and log in with /login, or correct its API key.',
  },
  {
    kind: 'limit',
    code: 'rate_limit',
    status: 429,
    says: /(rate|usage).limit|hit your .{0,20}limit/i,
    message: 'Claude has reached a rate limit or usage limit. Wait for it to lift.',
  },
  {
    kind: 'unavailable',
    code: 'model_not_found',
    says: /issue with the selected model/i,
    message:
      'The model does not exist, or this account may not use it. Check "models" in .moai/config/pipeline.yaml.',
  },
  {
    kind: 'unavailable',
    says: /^error: (unknown option|option .* is invalid)/im,
    message: 'This Claude Code lacks an option that moai needs. Run "claude update".',
  },
  {
    kind: 'unavailable',
    says: /native binary not installed/i,
    message: 'Claude Code is only partly installed. Install it again, with install scripts allowed.',
  },
  {
    kind: 'error',
    says: /prompt is too long/i,
    message: 'The draft, rubric and facts are too long for the model. Shorten them.',
  },
];

export const stopped: Failure = { kind: 'stopped', message: 'The agent was stopped.' };

export const rejectedSettings =
  'Claude Code rejected the settings carried over from yours. Run "claude doctor" to find the fault.';

const error = (message: string): Failure => ({ kind: 'error', message });

/** The client's sentence without request ids and scratch paths, so that one cause reads the same on every item. */
const steady = (text: string): string =>
  (text.trim().split('\n', 1)[0] ?? '')
    .slice(0, 300)
    .replace(/\breq_\w+|\b[\da-f]{8}-[\da-f-]{27}\b|\S*\/moai-agent-\S*|\b\d{6,}\b/gi, '…');

function knownCause({ code, status, text }: ApiError, resumeAt: number | undefined): Failure | undefined {
  const cause =
    causes.find(cause => (code && cause.code === code) || (status && cause.status === status)) ??
    causes.find(cause => cause.says.test(text));
  if (!cause) return undefined;
  const { kind, message } = cause;
  return kind === 'limit' && resumeAt ? { kind, message, resumeAt } : { kind, message };
}

function complaintIn({ apiError, result }: Transcript, { stderr }: Exit): ApiError {
  const reported = result?.is_error ? (result.result ?? result.errors?.join('\n')) : undefined;
  return {
    code: apiError?.code,
    status: result?.api_error_status ?? apiError?.status,
    text: reported || apiError?.text || stderr,
  };
}

function breakdown({ exit, endedFor }: Ending, said: string, { limits }: LaunchOptions): Failure {
  if (endedFor === 'silence') {
    return error(`The agent was silent for ${limits.silenceSeconds} seconds, so it was ended.`);
  }
  if (endedFor === 'time') return error(`The agent passed its time limit of ${limits.seconds} seconds.`);
  if (exit.signal) return error(`Claude Code was ended by ${exit.signal}.`);
  if (said.trim()) return error(`Claude Code failed: ${steady(said)}`);
  return error(`Claude Code exited with code ${exit.code} and gave no usable result.`);
}

/** Why a run cannot be used, or undefined if it went well. */
export function failureOf(
  transcript: Transcript,
  ending: Ending,
  options: LaunchOptions,
): Failure | undefined {
  const { result, apiError, settingsRejected, resumeAt } = transcript;
  const { exit, endedFor, slept } = ending;
  if (exit.startError) {
    const message = `Claude Code could not be started (${exit.startError.message}). Check that "claude" runs.`;
    return { kind: 'unavailable', message };
  }
  if (settingsRejected) return { kind: 'unavailable', message: rejectedSettings };
  if (endedFor === 'garbled') return error('Claude Code printed an event that moai cannot read.');
  const succeeded = result?.subtype === 'success' && result.is_error === false && !apiError;
  if (succeeded && exit.code === 0) return undefined;
  if (endedFor === 'abort') return stopped;
  if (result?.subtype === 'error_max_turns') {
    return error(`The agent reached its limit of ${options.limits.turns} turns.`);
  }
  if (result?.subtype === 'error_max_budget_usd') {
    return error(`The agent passed its cost limit of $${options.limits.launchUsd} for one launch.`);
  }
  const complaint = complaintIn(transcript, exit);
  const known = knownCause(complaint, resumeAt);
  if (known) return known;
  if (slept) return { kind: 'stopped', message: 'The machine slept while the agent was working.' };
  return breakdown(ending, complaint.text, options);
}

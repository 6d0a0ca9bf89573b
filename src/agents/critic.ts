import { launchClaude } from '../claude/launch.ts';
import type { LaunchOptions, Outcome } from '../claude/launch-options.ts';
import { type Transcript, wasCutOff } from '../claude/transcript.ts';
import { parseVerdict, saysFail, type Verdict } from '../review/critic/parse-verdict.ts';
import { type CriticMaterial, criticPrompt } from '../review/critic/prompt.ts';

/** A FAIL counts wherever it was said: before a tool call, across a cut, or in a stream that broke off. */
function everSaidFail({ said, streamed }: Transcript): boolean {
  const messages = [...said.values()];
  return [streamed, messages.join('\n'), messages.join('')].some(saysFail);
}

function verdictIn(transcript: Transcript): Verdict {
  const saidFail = everSaidFail(transcript);
  if (wasCutOff(transcript)) return { result: 'UNREADABLE', reason: 'The reply was cut off.', saidFail };
  const messages = [...transcript.said.values()];
  const whole = parseVerdict(messages.join('\n'));
  if (whole.result === 'FAIL') return whole;
  // PASS has to open the last message. Remarks before a tool call may precede it, but no finding or verdict.
  const verdict = parseVerdict(messages.toReversed().join('\n'));
  if (verdict.result === 'PASS' && !saidFail) return verdict;
  const reason = verdict.result === 'UNREADABLE' ? verdict.reason : 'The reply says both PASS and FAIL.';
  return { result: 'UNREADABLE', reason, saidFail };
}

/** Has the critic judge a draft, in a scratch folder and with nothing of the project or the user but the job. */
export async function runCritic(job: CriticMaterial, options: LaunchOptions): Promise<Outcome<Verdict>> {
  const { transcript, costUsd, failure } = await launchClaude(
    { ...criticPrompt(job), safeMode: true },
    options,
  );
  if (!failure) return { ok: true, value: verdictIn(transcript), costUsd };
  if (!everSaidFail(transcript)) return { ok: false, failure, costUsd };
  const reason = `The critic said FAIL, but did not finish. ${failure.message}`;
  return { ok: true, value: { result: 'UNREADABLE', reason, saidFail: true }, costUsd };
}

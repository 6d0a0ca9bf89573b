// Decides a permission prompt: by the guard, by what is always allowed, or by a person.

import { isDeepStrictEqual } from 'node:util';
import { essenceOf, type Permission, type Prompt } from '../claude/permission-wire.ts';
import { messageOf } from '../errors.ts';
import { type CheckedCommit, reviewCommit } from '../gates/commit-gate.ts';
import { guardContext } from '../gates/guard-context.ts';
import type { HookSetting } from '../gates/hook-setting.ts';
import { refuseBeforeKickoff } from '../gates/kickoff-gate.ts';
import type { Answer, Ask, Exhibit } from '../pipeline/ask.ts';
import type { ToolCall } from '../policy/call.ts';
import { guard, judge } from '../policy/guard.ts';
import { traceCall } from '../policy/trace-call.ts';
import { allowRuleFor, isAllowedBy } from '../policy/user-rules.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { askOn, openAsk } from '../store/asks.ts';
import type { Store } from '../store/store.ts';
import { askerPrefix, hasAnswer, type ToolAskData, takeAnswer } from '../store/tool-answers.ts';
import { readAllowed } from '../store/tool-rules.ts';
import { hashOf } from '../text/hash.ts';
import { lacksCredentials, noCredentials } from './sandbox-note.ts';
import { showCall } from './show-call.ts';
import { showChanges, showChecks } from './show-commit.ts';
import { modeOf } from './watch-mode.ts';

export interface Asker extends ToolAskData {
  readonly project: Project;
  readonly setting: HookSetting;
  readonly item?: number;
  /** The session was launched with bypassPermissions, and so in the sandbox. */
  readonly bypasses?: boolean;
  /** Wraps each wait for a person. */
  readonly whileWaiting: (
    wait: () => Promise<void>,
    about: { ask: Ask; signal: AbortSignal },
  ) => Promise<void>;
}

type Draft = Omit<Ask<ToolAskData>, 'id' | 'at'>;

export const subjectOf = (asker: Asker, call: ToolCall): string =>
  askerPrefix(asker) + hashOf(call.tool, essenceOf(call), call.cwd);

const deny = (message: string): Permission => ({ behavior: 'deny', message });

/** No timer ends this wait. */
async function untilClosed(store: Store, subject: string, signal: AbortSignal): Promise<void> {
  let wake = () => {};
  const onChange = () => wake();
  const stop = store.watch(onChange);
  signal.addEventListener('abort', onChange);
  try {
    for (;;) {
      const changed = new Promise<void>(resolve => {
        wake = resolve;
      });
      signal.throwIfAborted();
      if (!(await askOn(store, subject))) return;
      await changed;
    }
  } finally {
    stop();
    signal.removeEventListener('abort', onChange);
  }
}

/** The answer is taken last, so that an agent that is stopped before it can act finds it again on resuming. */
async function personsAnswer(asker: Asker, draft: Draft, signal: AbortSignal): Promise<Answer> {
  const { store } = asker.project;
  const { subject } = draft;
  for (;;) {
    signal.throwIfAborted();
    // In this order, an answer that comes between the two reads is not missed.
    const isAnswered = !(await askOn(store, subject)) && (await hasAnswer(store, subject));
    if (!isAnswered) {
      const ask = await openAsk(store, draft, { ...stampOf(asker.project), actor: 'agent' });
      signal.throwIfAborted();
      await asker.whileWaiting(() => untilClosed(store, subject, signal), { ask, signal });
    }
    signal.throwIfAborted();
    const answer = await takeAnswer(store, subject);
    if (answer) return answer;
  }
}

/** Its subject names the changes, so an answer is never used for others. */
const asCommit = (
  draft: Draft,
  { results, cautions }: CheckedCommit,
  changes: readonly Exhibit[],
): Draft => ({
  ...draft,
  kind: 'commit',
  subject: `${draft.subject}/${hashOf(changes)}`,
  effect: 'Approving lets the agent make this commit.',
  exhibits: [...draft.exhibits, ...changes, ...showChecks(results)],
  cautions: [...draft.cautions, ...cautions],
});

async function decide(
  asker: Asker,
  { call, reason, routine, byContentRule }: Prompt,
  signal: AbortSignal,
): Promise<Permission> {
  const { project, setting, item, sessionId } = asker;
  const readContext = () => guardContext(setting.root, setting.env, setting);
  const context = await readContext();
  // Another hook may have changed the call since the gate saw it.
  const trace = traceCall(call, context);
  const ruling = judge(trace);
  if (ruling.decision === 'deny') return deny(ruling.reason);
  const early = setting.spec !== undefined && (await refuseBeforeKickoff(project, setting.spec, trace));
  if (early) return deny(early);
  const commit = await reviewCommit(trace, setting, signal);
  if (commit && 'denial' in commit) return deny(commit.denial);

  const isAdvisory = ruling.decision === 'ask' && ruling.toolWide && !byContentRule && asker.bypasses;
  if (isAdvisory && modeOf(setting) === 'bypassPermissions') {
    const text = `Allowed without asking, since the ask rule ${ruling.rule} is advisory at fully-autonomous: ${showCall(call, project.root).title}`;
    await project.store.commit({
      events: [{ ...stampOf(project), actor: 'agent', kind: 'advisory', text, item }],
    });
    return { behavior: 'allow' };
  }

  const isLiftable = routine && ruling.decision === 'none' && !commit;
  const allowed = isLiftable ? (await readAllowed(project.store)).map(({ rule }) => rule) : [];
  if (allowed.length > 0 && isAllowedBy(allowed, call, context)) return { behavior: 'allow' };

  const why = ruling.decision === 'ask' ? ruling.reason : !commit && reason;
  const draft: Draft = {
    kind: 'tool',
    subject: subjectOf(asker, call),
    ...showCall(call, project.root),
    effect: 'Approving lets the agent make this call, once.',
    cautions: [why, lacksCredentials(trace, setting.env) && noCredentials].filter(
      each => typeof each === 'string',
    ),
    always: isLiftable ? allowRuleFor(call, context) : undefined,
    item,
    data: { sessionId },
  };
  const readChanges = () => showChanges(commit?.folders ?? [], setting.env);
  const changes = await readChanges();
  const { approved, note } = await personsAnswer(
    asker,
    commit ? asCommit(draft, commit, changes) : draft,
    signal,
  );
  if (!approved) return deny(`The operator rejected this call.${note ? ` Their note: ${note}` : ''}`);
  if (!isDeepStrictEqual(await readChanges(), changes)) {
    return deny('The files have changed since the operator was shown them. Commit again, to ask anew.');
  }
  // The rules may have changed overnight.
  const latest = guard(call, await readContext());
  return latest.decision === 'deny' ? deny(latest.reason) : { behavior: 'allow' };
}

/** Never throws: what cannot be decided is denied, with the cause. After an abort, the request stays in the inbox. */
export const permit = (asker: Asker, prompt: Prompt, signal: AbortSignal): Promise<Permission> =>
  decide(asker, prompt, signal).catch(error => deny(`moai could not ask a person: ${messageOf(error)}`));

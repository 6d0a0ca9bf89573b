// What a person decides about an item, and how each decision moves it.

import { badInput } from '../errors.ts';
import { plural } from '../text/plural.ts';
import { currentVersion, type Item, maxRepairs, type Request, type Stage, type Version } from './item.ts';
import {
  enter,
  type Move,
  type Note,
  noted,
  quarantine,
  repairOrQuarantine,
  withoutPass,
  withVersion,
} from './moves.ts';
import { withoutRefusals } from './send-events.ts';
import { findingKey } from './standing.ts';

export type Decision =
  | { readonly type: 'approve'; readonly request: string; readonly by: string; readonly at: number }
  | { readonly type: 'reject'; readonly request: string; readonly note?: string; readonly hasFixer: boolean }
  /** `base` is the version that was opened in the editor, counted from 1. */
  | { readonly type: 'edit'; readonly version: Version; readonly base: number }
  | { readonly type: 'resubmit'; readonly version: Version; readonly path: string; readonly byAgent: boolean }
  | { readonly type: 'requeue' }
  | { readonly type: 'quarantine'; readonly note?: string }
  /** `finding` counts from 1; without it, every finding is waived. */
  | { readonly type: 'override'; readonly finding?: number; readonly note: string }
  | { readonly type: 'discard' }
  | { readonly type: 'restore' };

type DecisionOf<T extends Decision['type']> = Extract<Decision, { type: T }>;

const moving = [
  'planning',
  'queued',
  'writing',
  'reviewing',
  'repairing',
  'waiting',
  'scheduled',
  'running',
  'syncing',
] as const;

const stagesFor: Readonly<Record<Decision['type'], readonly Stage[]>> = {
  approve: ['waiting'],
  reject: ['waiting'],
  edit: [...moving, 'quarantined', 'held'],
  resubmit: [...moving, 'quarantined', 'held', 'discarded'],
  requeue: ['quarantined', 'held'],
  quarantine: [...moving, 'held'],
  override: ['quarantined', 'repairing'],
  discard: [...moving, 'quarantined', 'held', 'done'],
  restore: ['discarded'],
};

/** One destination has refused it, while it waits for its time at another. */
const isPartlyRefused = ({ stage, sends }: Item) =>
  stage === 'scheduled' && Object.values(sends).some(send => send.state === 'refused');

export const canDecide = (item: Item, type: Decision['type']): boolean =>
  (stagesFor[type].includes(item.stage) && (type !== 'override' || item.findings.length > 0)) ||
  (type === 'requeue' && isPartlyRefused(item));

function adviceFor(item: Item): string {
  const { id, stage, versions } = item;
  if (stage === 'published' && versions[0].by === 'topic')
    return `To revise it, copy the published file to drafts/${currentVersion(item).name}, change that and submit it.`;
  if (stage === 'published') return 'To revise it, change its source and submit that.';
  if (stage === 'done') return 'For further work, start another SPEC.';
  if (stage === 'publishing') return 'Wait until the runner has sent it.';
  if (stage === 'discarded') return `Run "moai discard ${id} --undo" to bring it back.`;
  return `Run "moai show ${id}" to see where it stands.`;
}

export function requireDecidable(item: Item, type: Decision['type']): void {
  if (canDecide(item, type)) return;
  const state = stagesFor[type].includes(item.stage) ? `${item.stage} with no finding` : item.stage;
  throw badInput(`Cannot ${type} item ${item.id}: it is ${state}. ${adviceFor(item)}`);
}

export function openRequest(item: Item, id: string): Request {
  if (item.request?.id === id) return item.request;
  const now = item.request ? `waits on request ${item.request.id}` : `is ${item.stage}`;
  throw badInput(`Request ${id} is not open: item ${item.id} ${now}. Run "moai inbox" to see what waits.`);
}

export function afterDecision(item: Item, decision: Decision): Move {
  if (!('request' in decision)) requireDecidable(item, decision.type);
  switch (decision.type) {
    case 'approve':
      return (item.spec ? kickOff : approve)(item, openRequest(item, decision.request), decision);
    case 'reject':
      return reject(item, openRequest(item, decision.request), decision);
    case 'edit':
      return edit(item, decision);
    case 'resubmit':
      return resubmit(item, decision);
    case 'requeue':
      return requeue(withoutRefusals(item));
    case 'quarantine':
      return quarantine(item, decision.note ? `Set aside by hand: ${decision.note}` : 'Set aside by hand.');
    case 'override':
      return override(item, decision);
    case 'discard':
      return noted(enter(item, 'discarded', item.reason), { kind: 'discarded', text: 'Discarded.' });
    case 'restore':
      // Never straight back into the pipeline, where it might be published unasked.
      return noted(quarantine(item, item.reason ?? 'It was discarded, then brought back.').item, {
        kind: 'restored',
        text: 'Brought back, into quarantine.',
      });
    default:
      return decision satisfies never;
  }
}

function approve(item: Item, { id, content, judge, destinations, texts, cautions }: Request): Move {
  const pass = { content, judge };
  return noted(
    { ...enter(item, 'scheduled'), pass, approval: { ...pass, destinations, texts, cautions } },
    { kind: 'approved', text: `Approved request ${id}, for ${destinations.join(', ')}` },
  );
}

function kickOff(item: Item, { id, terms }: Request, { by, at }: DecisionOf<'approve'>): Move {
  if (!terms) throw badInput(`Request ${id} is not a kickoff request. Run "moai show ${item.id}".`);
  return noted(enter({ ...item, kickoff: { ...terms, by, at } }, 'running'), {
    kind: 'approved',
    text: `Approved request ${id}: the work on plan ${terms.content.slice(0, 12)} may start.`,
  });
}

function reject(item: Item, { id, content }: Request, { note, hasFixer }: DecisionOf<'reject'>): Move {
  const entry: Note = { kind: 'rejected', text: `Rejected request ${id}${note ? `: ${note}` : '.'}` };
  const reader = item.spec ? 'planner' : 'fixer';
  if (!note)
    return quarantine({ ...item, rejected: true }, `It was rejected, with no note for the ${reader}.`, entry);
  const findings = [{ item: 'operator', message: note }];
  const objections = [...item.objections, { content, findings }];
  const rejected = { ...item, rejected: true, findings, objections };
  if (!item.spec) return repairOrQuarantine(rejected, hasFixer, entry);
  if (!hasFixer)
    return quarantine(rejected, 'It was rejected, and with "agent: none" there is no planner.', entry);
  return noted({ ...enter(withoutPass(rejected), 'planning'), repairs: 0 }, entry);
}

function edit(item: Item, { version, base }: DecisionOf<'edit'>): Move {
  // A repair can be made again. What somebody wrote meanwhile would be dropped in silence.
  if (item.versions.slice(base).some(({ by }) => by === 'submit' || by === 'edit' || by === 'topic')) {
    throw badInput(`Item ${item.id} got a new version while you were editing it. Edit that one.`);
  }
  // An edited topic is a topic still, even if the writer has finished meanwhile.
  const by = item.versions[base - 1]?.by === 'topic' ? 'topic' : version.by;
  return noted(enter(withVersion(item, { ...version, by }), 'queued'), {
    kind: 'edited',
    text: `Edited, making version ${item.versions.length + 1}.`,
  });
}

function resubmit(item: Item, { version, path, byAgent }: DecisionOf<'resubmit'>): Move {
  const next = { ...withVersion(item, version), source: { path, content: version.content } };
  const entry: Note = { kind: 'submitted', text: `Took version ${next.versions.length} from ${path}` };
  if (byAgent && (item.stage === 'quarantined' || item.stage === 'discarded')) {
    return noted(
      enter(next, item.stage, 'An agent has since submitted a new version, not yet reviewed.'),
      entry,
    );
  }
  // An agent may hand a repair's additions back as its own; a person answers for their own file.
  return noted({ ...enter(next, 'queued'), additions: byAgent ? item.additions : [] }, entry);
}

function requeue(item: Item): Move {
  if (item.heldAt || item.stage === 'scheduled')
    return noted(enter(item, item.heldAt ?? item.stage), {
      kind: 'requeued',
      text: 'Its errors are cleared.',
    });
  return noted(
    { ...enter(item, 'queued'), repairs: 0 },
    { kind: 'requeued', text: `Requeued, with ${maxRepairs} new repairs.` },
  );
}

function override(item: Item, { finding, note }: DecisionOf<'override'>): Move {
  const waived = item.findings.filter((_, index) => finding === undefined || index + 1 === finding);
  if (waived.length === 0) {
    const has = plural(item.findings.length, 'finding');
    throw badInput(`Item ${item.id} has ${has}, and no finding ${finding}. Run "moai show ${item.id}".`);
  }
  const { content } = currentVersion(item);
  const waivers = [...item.waivers, ...waived.map(each => ({ content, finding: findingKey(each) }))];
  const findings = item.findings.filter(each => !waived.includes(each));
  const stage = findings.length > 0 ? item.stage : 'queued';
  return noted(
    { ...enter(item, stage, stage === item.stage ? item.reason : undefined), waivers, findings },
    { kind: 'overridden', text: `Waived ${plural(waived.length, 'finding')}: ${note}`, findings: waived },
  );
}

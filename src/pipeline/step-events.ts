// What the runner's steps report, and how each report moves an item.

import { plural } from '../text/plural.ts';
import type { Finding } from './finding.ts';
import { type Basis, type Item, isUnwritten, type Offer, type Request, type Version } from './item.ts';
import {
  enter,
  hold,
  type Move,
  type Note,
  noted,
  repairOrQuarantine,
  withoutPass,
  withVersion,
} from './moves.ts';
import { afterPlanEvent, type PlanEvent } from './plan-events.ts';
import { afterSendEvent, type SendEvent } from './send-events.ts';
import type { KickoffTerms } from './spec.ts';
import { afterRunEvent, type RunEvent } from './spec-run-events.ts';
import { afterWriteEvent, type WriteEvent } from './write-events.ts';

const maxErrors = 3;
/** Far above `maxErrors`: a runner is more often killed from outside than by the item. */
const maxCrashes = 10;

type Paid = { readonly actor: string; readonly costUsd?: number };

export type StepEvent =
  | PlanEvent
  | WriteEvent
  | { readonly type: 'started' }
  | { readonly type: 'replaced'; readonly version: Version; readonly replaced: readonly Finding[] }
  | { readonly type: 'objected'; readonly basis: Basis; readonly findings: readonly Finding[] }
  | { readonly type: 'doubted'; readonly content: string }
  | ({ readonly type: 'failed'; readonly findings: readonly Finding[]; readonly hasFixer: boolean } & Paid)
  | ({ readonly type: 'passed'; readonly basis: Basis; readonly text: string } & Paid)
  | ({
      readonly type: 'repaired';
      /** Absent when the repair changed nothing. */
      readonly version?: Version;
      readonly additions: readonly string[];
      /** Changes that were out of scope. */
      readonly dropped: number;
    } & Paid)
  | {
      readonly type: 'asked';
      readonly kind: Request['kind'];
      readonly offer: Offer;
      readonly terms?: KickoffTerms;
    }
  /** A SPEC's files or commands are not those that were approved. Its audit stands if its files do. */
  | { readonly type: 'unapproved'; readonly why: string }
  | { readonly type: 'voided'; readonly why: string }
  /** The source changed, and this is what it now holds. */
  | { readonly type: 'outdated'; readonly version: Version; readonly why: string }
  | SendEvent
  | { readonly type: 'ran'; readonly event: RunEvent }
  | { readonly type: 'blocked'; readonly reason: string }
  | { readonly type: 'errored'; readonly message: string; readonly costUsd?: number }
  | { readonly type: 'forgiven' }
  | { readonly type: 'crashed' };

type EventOf<T extends StepEvent['type']> = Extract<StepEvent, { type: T }>;

/** A FAIL is remembered even when the step that heard it was overtaken. Nothing else is. */
export const outlivesItsTurn = (event: StepEvent): boolean =>
  event.type === 'objected' || event.type === 'doubted';

export function afterStep(item: Item, event: StepEvent, at: number): Move {
  switch (event.type) {
    case 'planned':
    case 'adopted':
    case 'mirrored':
      return afterPlanEvent(item, event);
    case 'written':
    case 'joined':
      return afterWriteEvent(item, event);
    case 'started':
      return noted({ ...item, stage: isUnwritten(item) ? 'writing' : 'reviewing' });
    case 'replaced':
      return noted(enter(withVersion(item, event.version), item.stage), {
        kind: 'replaced',
        actor: 'checks',
        text: `Replaced ${plural(event.replaced.length, 'word')}, using no repair.`,
        findings: event.replaced,
      });
    case 'objected': {
      const objections = [...item.objections, { ...event.basis, findings: event.findings }];
      return noted(doubt({ ...item, objections }, event.basis.content));
    }
    case 'doubted':
      return noted(doubt(item, event.content));
    case 'failed':
      return failed(item, event);
    case 'passed': {
      const { basis, text, actor, costUsd } = event;
      const passed = { ...enter(item, 'scheduled'), pass: basis, findings: [] };
      return noted(passed, { kind: 'passed', text, actor, costUsd });
    }
    case 'repaired':
      return repaired(item, event);
    case 'asked':
      return asked(item, event, at);
    case 'voided':
      return noted(enter(withoutPass(item), 'reviewing'), { kind: 'voided', text: event.why });
    case 'unapproved':
      return noted(enter(item, 'reviewing'), {
        kind: 'voided',
        text: `${event.why} It needs a new Kickoff Approval.`,
      });
    case 'outdated': {
      const source = { ...item.source, content: event.version.content };
      return noted(
        { ...enter(withVersion(item, event.version), 'reviewing'), source },
        { kind: 'voided', text: event.why },
      );
    }
    case 'sending':
    case 'sent':
    case 'unsent':
    case 'rested':
      return afterSendEvent(item, event);
    case 'ran':
      return afterRunEvent(item, event.event);
    case 'blocked':
      return hold(item, event.reason);
    case 'errored':
      return errored(item, event);
    case 'forgiven':
      return forgiven(item);
    case 'crashed':
      if (item.crashes + 1 < maxCrashes) return noted({ ...item, crashes: item.crashes + 1 });
      return hold(item, `${maxCrashes} runners in a row died while working on it.`);
    default:
      return event satisfies never;
  }
}

const doubt = (item: Item, content: string): Item => ({
  ...item,
  doubted: [...new Set([...item.doubted, content])],
});

function failed(item: Item, { findings, hasFixer, actor, costUsd }: EventOf<'failed'>): Move {
  const text = `FAIL, ${plural(findings.length, 'finding')}`;
  return repairOrQuarantine({ ...item, findings }, hasFixer, {
    kind: 'failed',
    text,
    findings,
    actor,
    costUsd,
  });
}

function repaired(item: Item, { version, additions, dropped, actor, costUsd }: EventOf<'repaired'>): Move {
  const changed = version ? withVersion(item, version) : item;
  const outcome = version ? `made version ${changed.versions.length}` : 'changed nothing';
  const outOfScope = dropped > 0 ? ` Dropped ${plural(dropped, 'change')} that no finding named.` : '';
  return noted(
    { ...enter(changed, 'reviewing'), additions: [...new Set([...item.additions, ...additions])] },
    {
      kind: 'repaired',
      text: `Repair ${item.repairs} ${outcome}.${outOfScope}`,
      findings: item.findings,
      actor,
      costUsd,
    },
  );
}

const awaited: Readonly<Record<Request['kind'], string>> = {
  publish: 'approval to publish',
  review: 'a review by a person',
  kickoff: 'Kickoff Approval',
};

function asked(item: Item, { kind, offer, terms }: EventOf<'asked'>, at: number): Move {
  const requestsMade = item.requestsMade + 1;
  const request = { ...offer, id: `${item.id}-${requestsMade}`, kind, at, ...(terms && { terms }) };
  return noted(
    { ...enter(item, 'waiting'), request, requestsMade, approval: undefined, findings: [] },
    {
      kind: 'asked',
      text: [`Request ${request.id} waits for ${awaited[kind]}.`, ...offer.cautions].join(' '),
    },
  );
}

function errored(item: Item, { message, costUsd }: EventOf<'errored'>): Move {
  const errors = item.errors + 1;
  const note: Note = { kind: 'error', text: `Error ${errors} of ${maxErrors}: ${message}`, costUsd };
  if (errors >= maxErrors) return hold(item, `${maxErrors} errors on one step. The last: ${message}`, note);
  return noted({ ...item, errors, reason: message }, note);
}

/** Takes back errors that turned out not to be the item's fault, and the hold that they led to. */
function forgiven(item: Item): Move {
  if (!item.heldAt) return noted({ ...item, errors: 0, reason: undefined });
  return noted(enter(item, item.heldAt), { kind: 'requeued', text: 'Its errors were not its own.' });
}

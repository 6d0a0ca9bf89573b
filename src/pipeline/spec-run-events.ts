// What happens in a SPEC's run and sync, and how each event moves its item.
import { plural } from '../text/plural.ts';
import type { Item } from './item.ts';
import { enter, hold, type Move, type Note, noted } from './moves.ts';
import { type FailedCheck, type Loop, loopOf, maxAlike, maxTurns, type SpecRun } from './spec-run.ts';

export type RunEvent =
  | ({ readonly is: 'placed' } & Pick<SpecRun, 'branch' | 'folder' | 'base' | 'machine'>)
  | { readonly is: 'moved'; readonly machine: string }
  /** Without `approval`, the clone is about to be made anew. */
  | { readonly is: 'prepared'; readonly approval?: string }
  | { readonly is: 'turn-approved' }
  | { readonly is: 'turn-begun' }
  | { readonly is: 'session'; readonly session: Loop['session'] }
  | { readonly is: 'turn-ended'; readonly refused: readonly string[]; readonly costUsd: number }
  /** `files` names what the turn left. `forGoal`: an armed goal is among the reasons, and has its own ceilings. */
  | { readonly is: 'sent-back'; readonly unmet: string; readonly files: string; readonly forGoal?: boolean }
  | { readonly is: 'given-up'; readonly reason: string }
  | { readonly is: 'implemented'; readonly head: string; readonly changed: number }
  | ({ readonly is: 'checked'; readonly head: string; readonly commands: number } & Pick<SpecRun, 'failures'>)
  | ({ readonly is: 'finished' } & Pick<SpecRun, 'withheld'>)
  | { readonly is: 'merged'; readonly commit: string };

export const agentOf = { run: 'coder', sync: 'syncer' } as const;

const withRun = (item: Item, run: SpecRun): Item => ({ ...item, spec: item.spec && { ...item.spec, run } });

const note = (text: string, more: Partial<Note> = {}): Note => ({ kind: 'ran', text, ...more });

/** The first line of each paragraph: what is unmet, without the output that shows it. */
export const gistOf = (unmet: string): string => unmet.match(/^\S.*/gm)?.join(' ') ?? unmet;

function checkedText(commands: number, failures: readonly FailedCheck[]): string {
  if (commands === 0)
    return 'The sync gate has nothing to run: there are no checks and no acceptance commands.';
  if (failures.length === 0) return `The sync gate passed: ${plural(commands, 'command')}.`;
  return `The sync gate failed: ${failures.map(({ command }) => command).join(', ')}`;
}

export function afterRunEvent(item: Item, event: RunEvent): Move {
  if (event.is === 'placed') {
    const { branch, folder, base, machine } = event;
    const placed = withRun(item, { branch, folder, base, machine, refused: [], failures: [], withheld: [] });
    return noted(placed, note(`Runs in ${folder}, on the branch ${branch}, from ${base.slice(0, 7)}.`));
  }
  const run = item.spec?.run;
  if (!run) return noted(item);
  const loop = loopOf(run, item.stage === 'syncing' ? 'sync' : 'run');
  const agent = agentOf[loop.phase];
  const change = (more: Partial<SpecRun>) => withRun(item, { ...run, ...more });
  const turn = (more: Partial<Loop>) => change({ loop: { ...loop, ...more } });
  // The allowance is renewed here, since only a person's requeue takes the item out of the hold.
  const giveUp = (reason: string, unmet = loop.unmet) =>
    hold(
      change({
        refused: [],
        loop: { phase: loop.phase, state: 'due', turns: 0, session: loop.session, unmet },
      }),
      reason,
    );

  switch (event.is) {
    case 'prepared':
      return noted(change({ preparedFor: event.approval, loop: undefined }));
    case 'moved': {
      // The session stayed behind. So did any uncommitted work, so a turn that was not yet judged goes on.
      const state = loop.state === 'due' ? 'due' : 'working';
      const from = run.machine ? ` What was not committed on ${run.machine} stays in its clone there.` : '';
      return noted(
        change({ machine: event.machine, loop: run.loop && { ...loop, state, session: undefined } }),
        note(`Continues on ${event.machine}, from the branch ${run.branch}.${from}`),
      );
    }
    case 'turn-approved':
      return noted(turn({ approved: true }));
    case 'turn-begun':
      return noted(turn({ state: 'working', turns: loop.turns + 1, approved: false }));
    case 'session':
      return noted(turn({ session: event.session }));
    case 'turn-ended': {
      const refused = [...new Set([...run.refused, ...event.refused])];
      const refusals = event.refused.length > 0 ? ` It was refused: ${event.refused.join(', ')}` : '';
      return noted(
        {
          ...change({ refused, loop: { ...loop, state: 'stopped' } }),
          errors: 0,
          crashes: 0,
          reason: undefined,
        },
        note(`The ${agent} ended turn ${loop.turns}.${refusals}`, { actor: agent, costUsd: event.costUsd }),
      );
    }
    case 'sent-back': {
      const { unmet, files, forGoal } = event;
      const alike = loop.last?.files === files ? loop.last.alike + 1 : 1;
      const gist = gistOf(unmet);
      if (alike >= maxAlike && !forGoal)
        return giveUp(`${alike} turns of the ${agent} ended with the same files. ${gist}`, unmet);
      if (loop.turns >= maxTurns && !forGoal)
        return giveUp(`The ${agent} has had ${loop.turns} turns. ${gist}`, unmet);
      return noted(turn({ state: 'due', unmet, last: { files, alike } }), note(`Not finished. ${gist}`));
    }
    case 'given-up':
      return giveUp(event.reason);
    case 'implemented':
      return noted(
        enter(change({ implemented: event.head, loop: undefined }), 'syncing'),
        note(`The run is over, with ${plural(event.changed, 'file')} changed.`),
      );
    case 'checked': {
      const { head, failures, commands } = event;
      return noted(change({ checked: head, failures }), note(checkedText(commands, failures)));
    }
    case 'finished': {
      const { withheld } = event;
      const cautions = [
        run.failures.length > 0 &&
          `It finished with failures: ${run.failures.map(each => each.command).join(', ')}.`,
        withheld.length > 0 &&
          `Its changes to the constitution are left out of a merge: ${withheld.join(', ')}.`,
      ].filter(Boolean);
      return noted(
        enter(change({ withheld, loop: undefined }), 'done', cautions.join(' ') || undefined),
        note([`Done, on the branch ${run.branch}.`, ...cautions].join(' ')),
      );
    }
    case 'merged':
      return noted(
        change({ merged: event.commit }),
        note(`Merged ${run.branch}, at ${event.commit.slice(0, 7)}.`),
      );
    default:
      return event satisfies never;
  }
}

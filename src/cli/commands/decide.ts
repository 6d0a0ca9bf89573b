import * as operator from '../../operator/decide.ts';
import { itemNamed } from '../../operator/show.ts';
import type { Item } from '../../pipeline/item.ts';
import type { Project } from '../../project/open-project.ts';
import { reportMove } from '../next-move.ts';
import type { Flags } from '../output.ts';
import { withProject } from '../session.ts';

type DecideFlags = Flags & { readonly note?: string; readonly finding?: number; readonly undo?: boolean };

const decide = (
  id: string,
  flags: Flags,
  done: string,
  act: (project: Project, target: operator.Target) => Promise<Item>,
) =>
  withProject(async project =>
    reportMove(project, flags, done, await act(project, { id: await itemNamed(project, id) })),
  );

export const requeue = (id: string, flags: DecideFlags) => decide(id, flags, 'Requeued.', operator.requeue);

export const quarantine = (id: string, flags: DecideFlags) =>
  decide(id, flags, 'Set aside.', (project, target) => operator.quarantine(project, target, flags.note));

export const discard = (id: string, flags: DecideFlags) =>
  flags.undo
    ? decide(id, flags, 'Brought back.', operator.undoDiscard)
    : decide(id, flags, 'Discarded; --undo brings it back.', operator.discard);

export const override = (id: string, flags: DecideFlags) =>
  decide(id, flags, 'Waived.', (project, target) =>
    operator.override(project, target, flags.note ?? '', flags.finding),
  );

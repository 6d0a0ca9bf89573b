import * as operator from '../../operator/answer.ts';
import type { Ask } from '../../pipeline/ask.ts';
import type { Item } from '../../pipeline/item.ts';
import type { Project } from '../../project/open-project.ts';
import { harmlessLine } from '../../text/harmless.ts';
import { reportMove } from '../next-move.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

async function reportAnswer(project: Project, flags: Flags, approved: boolean, answered: Item | Ask) {
  const verb = approved ? 'Approved' : 'Rejected';
  if ('stage' in answered) return reportMove(project, flags, `${verb}.`, answered);
  const { id, kind, title, item } = answered;
  report(flags, { id, kind, title, item, approved }, () => [
    harmlessLine(`${verb} request ${id}: ${title}`),
    kind === 'unconfirmed' &&
      (approved ? 'Recorded: it went out.' : 'Recorded: it did not go out, and may be sent again.'),
  ]);
}

export const approve = (id: string, flags: Flags & { readonly always?: boolean }) =>
  withProject(async project =>
    reportAnswer(project, flags, true, await operator.approve(project, id, flags)),
  );

export const reject = (id: string, flags: Flags & { readonly note?: string }) =>
  withProject(async project =>
    reportAnswer(project, flags, false, await operator.reject(project, id, flags.note)),
  );

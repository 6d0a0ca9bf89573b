import * as operator from '../../operator/answer.ts';
import { reportMove } from '../next-move.ts';
import type { Flags } from '../output.ts';
import { withProject } from '../session.ts';

export const approve = (id: string, flags: Flags) =>
  withProject(async project => reportMove(project, flags, 'Approved.', await operator.approve(project, id)));

export const reject = (id: string, flags: Flags & { readonly note?: string }) =>
  withProject(async project =>
    reportMove(project, flags, 'Rejected.', await operator.reject(project, id, flags.note)),
  );

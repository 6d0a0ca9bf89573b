import { badInput } from '../../errors.ts';
import * as operator from '../../operator/edit.ts';
import { itemNamed } from '../../operator/show.ts';
import { reportMove } from '../next-move.ts';
import { type Flags, hasTerminal, report } from '../output.ts';
import { withProject } from '../session.ts';

export const edit = (given: string, flags: Flags & { readonly meta?: boolean }) =>
  withProject(async project => {
    const id = await itemNamed(project, given);
    if (!hasTerminal() && !project.env.VISUAL && !project.env.EDITOR) {
      throw badInput(
        'There is no terminal for an editor. Set EDITOR, or change the source and submit it again.',
      );
    }
    const item = await operator.edit(project, id, flags.meta ? 'meta' : 'draft');
    if (item) return reportMove(project, flags, `Saved as version ${item.versions.length}.`, item);
    report(flags, { id, unchanged: true }, () => ['Nothing was changed.']);
  });

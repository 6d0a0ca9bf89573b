import { badInput } from '../../errors.ts';
import * as operator from '../../operator/accept.ts';
import { voidsText } from '../../steps/constitution/request.ts';
import { plural } from '../../text/plural.ts';
import { exhibitLines } from '../ask-lines.ts';
import { type Flags, hasTerminal, print, report, warn } from '../output.ts';
import { withProject } from '../session.ts';

export const accept = (flags: Flags & { readonly yes?: boolean }) =>
  withProject(async project => {
    const { digest, ...shown } = await operator.pendingChanges(project);
    const { files, exhibits, voids } = shown;
    const what = `the change to ${plural(files.length, 'file')}`;
    if (files.length > 0 && !flags.json) print([...exhibitLines(exhibits).slice(1), '', voidsText(voids)]);
    if (files.length > 0 && !flags.yes) {
      if (flags.json || !hasTerminal()) {
        const names = files.map(({ path }) => path).join(', ');
        throw badInput(`Nothing was accepted. To accept the change to ${names}, add --yes.`);
      }
      await (await import('../prompts.ts')).confirmFirst(`Accept ${what}?`, false);
    }
    warn(await operator.accept(project, digest));
    report(flags, shown, () => [
      files.length > 0 ? `Accepted ${what}.` : 'The constitution is accepted as it stands.',
    ]);
  });

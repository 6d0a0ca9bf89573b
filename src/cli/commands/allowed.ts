import { listAllowed, removeAllowed } from '../../operator/allowed.ts';
import { localTime } from '../../text/local-time.ts';
import { table } from '../lines.ts';
import { type Flags, report, warn } from '../output.ts';
import { withProject } from '../session.ts';

export const allowed = (flags: Flags & { readonly remove?: string }) =>
  withProject(async project => {
    if (flags.remove !== undefined) {
      await removeAllowed(project, flags.remove);
      warn(`${flags.remove.trim()} needs approval again.`);
    }
    const rules = await listAllowed(project);
    report(flags, rules, () =>
      rules.length === 0
        ? ['Nothing is always allowed. "moai approve ID --always" adds a rule.']
        : table([
            ['SINCE', 'BY', 'RULE'],
            ...rules.map(({ at, actor, rule }) => [localTime(at), actor, rule]),
          ]),
    );
  });

import { dryRun as forecast } from '../../operator/dry-run.ts';
import { localMinute } from '../../text/local-time.ts';
import { table } from '../lines.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

export const dryRun = (flags: Flags) =>
  withProject(async project => {
    const forecasts = await forecast(project);
    const when = (at?: number) =>
      at === undefined ? 'not sent' : at <= project.now() ? 'now' : localMinute(at);
    const rows = forecasts.flatMap(({ item, title, destination, text, at, note }) => [
      [String(item), when(at), destination ? `${title} -> ${destination}` : title],
      ...(note ? [['', '', note]] : []),
      ...(text?.split('\n').map(line => ['', '', `| ${line}`]) ?? []),
    ]);
    report(flags, forecasts, () => [
      ...(rows.length > 0 ? table([['ID', 'WHEN', 'WHAT'], ...rows]) : ['Nothing is on its way out.']),
      'This was a dry run: nothing was changed, launched or sent.',
    ]);
  });

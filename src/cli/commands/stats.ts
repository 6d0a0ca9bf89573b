import { readStats } from '../../operator/stats.ts';
import { statsLines } from '../../operator/stats-text.ts';
import type { StatsQuery } from '../../pipeline/stats.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

async function typeNamed(root: string, name: string): Promise<string> {
  const { contentType, loadConfig } = await import('../../project/config.ts');
  return contentType(loadConfig(root), name).name;
}

export const stats = (flags: Flags & StatsQuery) =>
  withProject(async project => {
    const type = flags.type === undefined ? undefined : await typeNamed(project.root, flags.type);
    const figures = await readStats(project, { days: flags.days, type });
    report(flags, figures, () => statsLines(figures).map(({ label, text }) => (label + text).trimEnd()));
  });

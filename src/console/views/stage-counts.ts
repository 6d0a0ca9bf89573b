import type { Status } from '../../operator/status.ts';
import { type Stage, stages } from '../../pipeline/item.ts';
import { type Line, lineWidth, span } from '../draw/line.ts';
import { stageTones } from '../draw/theme.ts';

/** The header counts what needs a person, so those stages give way first. */
const inHeader: readonly Stage[] = ['waiting', 'quarantined', 'held', 'discarded'];

export function stageCounts(status: Status, room: number): Line {
  const count = (stage: Stage) => [
    span(' · ', 'faint'),
    span(`${status.stages[stage]} ${stage}`, stageTones[stage]),
  ];
  const present = stages.filter(stage => status.stages[stage] > 0);
  const choices = [
    present,
    present.filter(stage => !inHeader.includes(stage)),
    present.filter(stage => stage === 'published'),
  ];
  return choices.map(shown => shown.flatMap(count)).find(line => lineWidth(line) <= room) ?? [];
}

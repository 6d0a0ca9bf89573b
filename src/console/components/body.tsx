import { filled, paint, span } from '../draw/line.ts';
import { layoutOf } from '../layout.ts';
import { panes } from '../panes.ts';
import type { State } from '../state.ts';
import { detailLines } from './detail.ts';
import { Lines } from './lines.tsx';
import { listLines } from './list.ts';

interface Props {
  readonly state: State;
  /** The lines that a prompt or a message takes from it. */
  readonly covered: number;
}

const corner = paint([span('┬', 'faint')], 1);
const bar = paint([span('│', 'faint')], 1);

export function Body({ state, covered }: Props) {
  const { body, list, detail, sideBySide } = layoutOf(state);
  const pane = panes[state.pane];
  const rows = list && state.data && !pane.view ? listLines(state, pane, state.data, list) : [];
  const text = detail ? detailLines(state, { ...detail, height: Math.max(1, detail.height - covered) }) : [];
  const lines = sideBySide
    ? text.map((line, at) => rows[at] + (at === 0 ? corner : bar) + line)
    : [...rows, ...text];
  return <Lines lines={filled(lines, body.width, body.height - covered)} />;
}

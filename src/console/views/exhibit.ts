import type { Exhibit } from '../../pipeline/ask.ts';
import { heading, type Paragraph } from '../draw/document.ts';
import { span } from '../draw/line.ts';
import type { Tone } from '../draw/theme.ts';
import { linesOf } from './draft.ts';

const diffTones: Readonly<Record<string, Tone>> = { '+': 'good', '-': 'bad', '@': 'accent' };

/** Every row stands behind a bar, so that it cannot pass for the console's own. A broken bar is a wrapped line. */
const gutter = { lead: span('│ ', 'faint'), hang: span('┆ ', 'faint') };

export const exhibitView = ({ heading: title, format, text }: Exhibit): Paragraph[] => [
  heading(title),
  ...linesOf(text).map(line => ({
    ...gutter,
    line: [span(line, format === 'diff' ? diffTones[line.charAt(0)] : undefined)],
    landmark: format === 'diff' && line.startsWith('@@'),
  })),
];

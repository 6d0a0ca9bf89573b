// A request that is no item's stage. It holds all that is shown, so a new kind needs nothing here.
import type { Ask, Exhibit } from '../../pipeline/ask.ts';
import { blank, heading, type Paragraph, say } from '../draw/document.ts';
import { span } from '../draw/line.ts';
import type { Tone } from '../draw/theme.ts';
import { linesOf } from './draft.ts';
import { cautionsOf, labelled } from './request.ts';

const diffTones: Readonly<Record<string, Tone>> = { '+': 'good', '-': 'bad', '@': 'accent' };

/** Every row stands behind a bar, so that it cannot pass for the console's own. A broken bar is a wrapped line. */
const gutter = { lead: span('│ ', 'faint'), hang: span('┆ ', 'faint') };

const exhibitView = ({ heading: title, format, text }: Exhibit): Paragraph[] => [
  heading(title),
  ...linesOf(text).map(line => ({
    ...gutter,
    line: [span(line, format === 'diff' ? diffTones[line.charAt(0)] : undefined)],
    landmark: format === 'diff' && line.startsWith('@@'),
  })),
];

export const askView = (ask: Ask): Paragraph[] => [
  say(ask.effect),
  ...(ask.item === undefined ? [] : [labelled('Asked for: ', `item ${ask.item}`)]),
  ...(ask.always ? [labelled('"Always" would allow: ', ask.always)] : []),
  ...cautionsOf(ask),
  blank,
  ...ask.exhibits.flatMap(exhibitView),
];

// A request that is no item's stage. It holds all that is shown, so a new kind needs nothing here.
import type { Ask } from '../../pipeline/ask.ts';
import { blank, type Paragraph, say } from '../draw/document.ts';
import { exhibitView } from './exhibit.ts';
import { cautionsOf, labelled } from './request.ts';

export const askView = (ask: Ask): Paragraph[] => [
  say(ask.effect),
  ...(ask.item === undefined ? [] : [labelled('Asked for: ', `item ${ask.item}`)]),
  ...(ask.always ? [labelled('"Always" would allow: ', ask.always)] : []),
  ...cautionsOf(ask),
  blank,
  ...ask.exhibits.flatMap(exhibitView),
];

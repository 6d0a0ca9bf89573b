import { Chalk } from 'chalk';
import type { Stage } from '../../pipeline/item.ts';

// Only the terminal's own palette and foreground, which suit its background, light or dark.
// Bright blue is the one accent that the usual palettes keep readable on both. Cyan and yellow fade into white.
const chalk = new Chalk({ level: process.env.NO_COLOR ? 0 : 1 });

export const tones = {
  strong: chalk.bold,
  faint: chalk.dim,
  accent: chalk.blueBright,
  heading: chalk.blueBright.bold,
  good: chalk.green,
  bad: chalk.red,
  attention: chalk.magenta.bold,
  quoted: chalk.red.underline,
  selected: chalk.inverse,
} as const;

export type Tone = keyof typeof tones;

export const stageTones: Readonly<Record<Stage, Tone | undefined>> = {
  planning: 'accent',
  running: 'accent',
  syncing: 'accent',
  done: 'good',
  queued: undefined,
  writing: 'accent',
  reviewing: 'accent',
  repairing: 'accent',
  waiting: 'attention',
  scheduled: 'accent',
  publishing: 'accent',
  published: 'good',
  quarantined: 'bad',
  held: 'bad',
  discarded: 'faint',
};

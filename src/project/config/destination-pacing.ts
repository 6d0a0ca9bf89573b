import { Cron } from 'croner';
import * as z from 'zod';

/** A time of day becomes a cron line, and a cron line stays one. */
function asCron(slot: string): string {
  const [, hour, minute] = /^(\d{1,2}):(\d\d)$/.exec(slot) ?? [];
  return hour ? `${Number(minute)} ${Number(hour)} * * *` : slot;
}

function comesRound(line: string): boolean {
  try {
    return line.split(/\s+/).length === 5 && new Cron(line).nextRun() !== null;
  } catch {
    return false;
  }
}

const slotAdvice = 'Write a time of day, such as "09:30", or a cron line, such as "30 9 * * 1-5".';

const slot = () =>
  z
    .string(slotAdvice)
    .transform(text => asCron(text.normalize('NFKC').trim()))
    .refine(comesRound, slotAdvice);

/** The options that every destination has. */
export const pacing = () => ({
  slots: z
    .preprocess(value => (Array.isArray(value) ? value : [value]), z.array(slot()).min(1, slotAdvice))
    .nullish(),
  perDay: z.int().positive().nullish(),
  gapMinutes: z.number().nonnegative().max(525_600).nullish(),
});

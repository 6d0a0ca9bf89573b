import * as z from 'zod';

/** The options that every destination has. */
export const pacing = {
  slots: z.preprocess(value => (typeof value === 'string' ? [value] : value), z.array(z.string())).optional(),
  perDay: z.int().positive().optional(),
  gapMinutes: z.number().nonnegative().optional(),
};

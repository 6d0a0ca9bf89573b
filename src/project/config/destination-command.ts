import * as z from 'zod';
import { pacing } from './destination-pacing.ts';

const example = "Give the program and its arguments as a list, such as [node, publish.mjs, '{file}'].";

export const commandSchema = () =>
  z.strictObject({
    to: z.literal('command'),
    run: z.preprocess(
      // No shell reads it, so a line is taken only where a shell would have done nothing but split it.
      run => (typeof run === 'string' && !/["'`$|&;<>\\]/.test(run) ? run.trim().split(/\s+/) : run),
      z.array(z.union([z.string().min(1), z.number().transform(String)], example), example).min(1, example),
    ),
    /** The folder below `{dir}` in which the tool looks for articles. */
    path: z
      .string()
      .trim()
      .regex(/^[\w-]+(?:\/[\w-]+)*\/?$/, 'Name a plain folder, such as public.')
      .optional(),
    /** The variables that hold its credentials. */
    needs: z.preprocess(
      names => (typeof names === 'string' ? [names] : (names ?? [])),
      z.array(z.string().regex(/^[A-Za-z_]\w*$/, 'Name a variable, such as QIITA_TOKEN, and not its value.')),
    ),
    seconds: z.number().positive().max(3600).default(120),
    /** Left out, a revision goes by its id, and without one a person decides. */
    revisions: z.enum(['update', 'skip']).optional(),
    ...pacing(),
  });

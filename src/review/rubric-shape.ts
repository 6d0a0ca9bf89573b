import { distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { fold } from '../text/fold.ts';
import { findWord } from './prose/find-words.ts';
import { snippet } from './prose/layers.ts';
import { type Replacements, swapsIn } from './prose/swaps.ts';

/** YAML reads a bare 404 as a number. */
const word = z.preprocess(
  value => (typeof value === 'number' ? String(value) : value),
  z.string().trim().min(1),
);
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess(value => (Array.isArray(value) ? value : value == null ? [] : [value]), z.array(item));
const oneOf = <const Name extends string>(...names: Name[]) =>
  z.preprocess(value => (typeof value === 'string' ? fold(value) : value), z.enum(names));

// Few rubrics have these two, so their schemas are made only when one does.
const count = () => z.int().min(0).optional();
const length = () =>
  z
    .strictObject({
      min: count(),
      max: count(),
      unit: oneOf('x', 'bluesky', 'mastodon', 'characters', 'words').default('characters'),
    })
    .refine(({ min = 0, max = min }) => min <= max, 'Make min no larger than max.');

const commandLine = () =>
  z
    .string()
    .trim()
    .min(1)
    .regex(/^[^"'|&;<>$`]*$/, 'No shell reads this line. List the arguments, or name a script.')
    .transform(line => line.split(/\s+/));
const command = () =>
  z.preprocess(
    value => (typeof value === 'string' || Array.isArray(value) ? { run: value } : value),
    z.strictObject({
      run: z.union([commandLine(), z.array(word).min(1)]),
      timeout: z.number().positive().max(3600).default(60),
    }),
  );

/** A replacement must be clean itself, or replacing would never end or never help. */
function refuseLoops({ ban, replace }: { ban: string[]; replace: Replacements }, context: z.RefinementCtx) {
  for (const [key, wanted] of Object.entries(replace)) {
    const source = snippet(wanted);
    const held =
      ban.find(banned => findWord(source, banned).length > 0) ?? swapsIn(source, replace)[0]?.found;
    if (held === undefined) continue;
    const message = `It holds "${held}", which this rubric bans or replaces. Give the final wording.`;
    context.addIssue({ code: 'custom', path: ['replace', key], message });
  }
}

const checks = z.strictObject({
  require: listOf(word),
  ban: listOf(word),
  replace: z.preprocess(value => value ?? {}, z.record(z.string(), word)),
  length: z.lazy(length).optional(),
  platform: oneOf('zenn', 'qiita', 'hugo', 'astro', 'jekyll', 'devto').optional(),
  commands: listOf(z.lazy(command)),
});

/** Other tools' keys may share the front matter, but a slip must not switch the checks off in silence. */
function refuseSlips(front: object, context: z.RefinementCtx) {
  for (const key of Object.keys(front)) {
    const meant = ['checks', 'include'].find(known => key !== known && distance(fold(key), known) <= 2);
    const refuse = (message: string) => context.addIssue({ code: 'custom', path: [key], message });
    if (meant && key !== 'exclude') refuse(`The key is unknown. Did you mean "${meant}"?`);
    if (Object.hasOwn(checks.shape, key)) refuse('It is a check. Indent it under "checks:".');
  }
}

export const rubricShape = z
  .looseObject({
    include: listOf(word),
    checks: z.preprocess(value => value ?? {}, checks.superRefine(refuseLoops)),
    language: z.enum(['en', 'ja']).optional().catch(undefined),
  })
  .superRefine(refuseSlips);

export type Checks = z.output<typeof checks>;

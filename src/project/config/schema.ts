// What pipeline.yaml may hold.
import * as z from 'zod';
import { efforts } from '../../claude/launch-options.ts';
import { specType } from '../../pipeline/spec.ts';
import { fold } from '../../text/fold.ts';
import { paths } from '../paths.ts';
import { destinationSchema } from './destination.ts';
import { perRole, profileNames } from './models.ts';
import { channelSchema } from './notice-channel.ts';
import { timeZoneSchema } from './time-zone.ts';
import { writingPlanShape } from './writing-plan.ts';

// Every schema is made by a function, so that a command that never reads the file does not pay for them.
const text = () => z.string().trim().min(1);

const host = () =>
  text()
    .overwrite(fold)
    .regex(
      /^(\*\.(?=.+\.))?[a-z\d-]+(\.[a-z\d-]+)*(:\d{1,5})?$/,
      'Name only a host, such as example.com or "*.example.com", with no https:// and no path.',
    );

// A day is more than any launch needs, and far below where timers overflow.
const seconds = () => z.number().positive().max(86_400);

const choice = <const Value extends string>(values: readonly Value[], preset: NoInfer<Value>) =>
  z.preprocess(value => (typeof value === 'string' ? fold(value) : (value ?? preset)), z.enum(values));

/** A heading with every line under it commented out means the same as no heading. */
const section = <Schema extends z.ZodType>(schema: Schema, empty: object = {}) =>
  z.preprocess(value => value ?? empty, schema);

const role = () =>
  section(
    z.strictObject({
      model: text()
        .regex(/^[^\s-]\S*$/, 'Name a model, such as sonnet or opus.')
        .optional(),
      effort: z.preprocess(
        value => (typeof value === 'string' ? fold(value) : (value ?? undefined)),
        z.enum(efforts).optional(),
      ),
    }),
  );

const modelsSchema = () => z.strictObject({ profile: choice(profileNames, 'medium'), ...perRole(role) });

function contentSchema(root: string) {
  const example = 'Name at least one destination, such as "publish: [{ to: folder, path: published }]".';
  const type = z.strictObject({
    rubric: text().optional(),
    skill: text()
      .regex(/^[^./\\][^/\\]*$/, 'Name a folder in .claude/skills, such as write-blog.')
      .optional(),
    ...writingPlanShape(),
    approval: choice(['tier', 'always'], 'tier'),
    publish: z.array(destinationSchema(root), example).min(1, example),
  });
  return z.record(z.string(), section(type)).superRefine((types, context) => {
    for (const [name, { schedule, topics }] of Object.entries(types)) {
      const message = 'A schedule needs something to write about. Add "topics" beside it.';
      if (schedule && !topics) context.addIssue({ code: 'custom', path: [name, 'schedule'], message });
    }
    const names = Object.keys(types);
    const twin = names.find((name, at) => names.findIndex(other => fold(other) === fold(name)) < at);
    const message = 'Another type has this name in another letter case. Rename one of them.';
    if (twin) context.addIssue({ code: 'custom', path: [twin], message });
    const reserved = names.find(name => fold(name) === specType);
    if (reserved)
      context.addIssue({
        code: 'custom',
        path: [reserved],
        message: 'This name is kept for SPECs. Choose another.',
      });
  });
}

export const configSchema = (root: string) =>
  z.strictObject({
    agent: choice(['claude', 'none'], 'claude'),
    checks: section(z.array(text()), []),
    setup: z.preprocess(value => (typeof value === 'string' ? [value] : (value ?? [])), z.array(text())),
    facts: text().default(paths.facts),
    timezone: timeZoneSchema(),
    sandbox: section(z.strictObject({ hosts: section(z.array(z.lazy(host)), []) })),
    secrets: section(
      z.array(text().regex(/^\w+$/, 'Name a variable, such as DEPLOY_TOKEN, and not its value.')),
      [],
    ),
    notify: section(z.array(z.lazy(channelSchema)), []),
    models: section(modelsSchema()),
    limits: section(
      z.strictObject({
        turns: z.int().positive().default(20),
        seconds: seconds().default(900),
        silenceSeconds: seconds().default(300),
        checkSeconds: z.number().positive().max(3600).default(600),
        launchUsd: z.number().positive().default(2),
        // A SPEC's coder and syncer do far longer work than a critic.
        coder: section(
          z.strictObject({
            turns: z.int().positive().default(300),
            seconds: seconds().default(7200),
            silenceSeconds: seconds().default(900),
            launchUsd: z.number().positive().default(10),
          }),
        ),
        dailyUsd: z.number().positive().default(20),
      }),
    ),
    content: section(contentSchema(root)),
  });

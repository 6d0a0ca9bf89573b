import { join } from 'node:path';
import * as z from 'zod';
import { efforts, type LaunchLimits } from '../claude/launch-options.ts';
import { badInput } from '../errors.ts';
import { specType } from '../pipeline/spec.ts';
import { decode } from '../text/decode.ts';
import { fold } from '../text/fold.ts';
import { readRequired } from '../text/read-file.ts';
import { readShape } from '../text/read-shape.ts';
import { type Destination, destinationSchema } from './destination.ts';
import { type Models, profileNames, profiles, roles } from './models.ts';
import { type Channel, channelSchema } from './notice-channel.ts';
import { paths } from './paths.ts';
import { timeZoneSchema, zoneOr } from './time-zone.ts';
import { type WritingPlan, writingPlanShape } from './writing-plan.ts';

export type { Destination };

export interface ContentType extends WritingPlan {
  readonly name: string;
  readonly rubric: string;
  readonly skill?: string;
  readonly approval: 'tier' | 'always';
  readonly publish: readonly Destination[];
}

/** pipeline.yaml with its defaults filled in. Files are named relative to the project's root. */
export interface Config {
  readonly agent: 'claude' | 'none';
  readonly checks: readonly string[];
  /** What prepares a SPEC's clone, such as `npm ci`. */
  readonly setup: readonly string[];
  readonly facts: string;
  /** An IANA name. Schedules and days are reckoned in it. */
  readonly timezone: string;
  /** The hosts that agents may reach. */
  readonly sandbox: { readonly hosts: readonly string[] };
  /** Variables that no agent or outside check gets, beyond the well-known ones. */
  readonly secrets: readonly string[];
  readonly notify: readonly Channel[];
  readonly models: Models;
  readonly limits: LaunchLimits & {
    readonly dailyUsd: number;
    readonly coder: LaunchLimits;
    readonly checkSeconds: number;
  };
  readonly content: Readonly<Record<string, ContentType>>;
}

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

const perRole = <T>(value: (name: keyof Models) => T) =>
  Object.fromEntries(roles.map(name => [name, value(name)])) as Record<keyof Models, T>;

const modelsSchema = () => z.strictObject({ profile: choice(profileNames, 'medium'), ...perRole(role) });

const modelsOf = (given: z.infer<ReturnType<typeof modelsSchema>>): Models =>
  perRole(name => {
    const preset = profiles[given.profile][name];
    return { model: given[name].model ?? preset.model, effort: given[name].effort ?? preset.effort };
  });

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

/** A runner reads the file before every step, and making the schema costs more than using it. */
const schemas = new Map<string, ReturnType<typeof configSchema>>();

export function loadConfig(root: string): Config {
  const label = paths.pipeline;
  const limit = { bytes: 256 * 1024, name: '256 kB' };
  const source = decode(readRequired(join(root, label), { label, limit }), label);
  const schema = schemas.get(root) ?? configSchema(root);
  schemas.set(root, schema);
  const config = readShape(schema, source, label);
  const types = Object.entries(config.content).map(([name, type]): [string, ContentType] => [
    name,
    { ...type, name, rubric: type.rubric ?? `rubrics/${name}.md` },
  ]);
  return {
    ...config,
    // Finding the machine's zone takes 20 ms, and most commands have no use for it.
    get timezone() {
      return zoneOr(config.timezone);
    },
    secrets: [
      ...config.secrets,
      ...config.notify.flatMap(channel => ('env' in channel ? [channel.env] : [])),
      ...types.flatMap(([, { publish }]) => publish.flatMap(each => ('needs' in each ? each.needs : []))),
    ],
    models: modelsOf(config.models),
    content: Object.fromEntries(types),
  };
}

/** SPECs are judged like a content type, and published nowhere. */
const plans: ContentType = { name: specType, rubric: paths.planRubric, approval: 'always', publish: [] };

/** The type of this name, in any letter case. With no name: `blog` if there is one, else the first. */
export function contentType(config: Config, name?: string): ContentType {
  if (name === specType) return plans;
  const types = Object.values(config.content);
  const [first] = types;
  if (!first) throw badInput(`${paths.pipeline} has no content type. Add one under "content".`);
  const found = types.find(type => fold(type.name) === fold(name ?? 'blog'));
  if (found || name === undefined) return found ?? first;
  const known = types.map(type => type.name).join(', ');
  throw badInput(`No content type "${name}". Use one of ${known}, or add it to ${paths.pipeline}.`);
}

import { join } from 'node:path';
import type { LaunchLimits } from '../claude/launch-options.ts';
import { badInput } from '../errors.ts';
import { specType } from '../pipeline/spec.ts';
import { decode } from '../text/decode.ts';
import { fold } from '../text/fold.ts';
import { readRequired } from '../text/read-file.ts';
import { readShape } from '../text/read-shape.ts';
import { type Destination, foldersOf, isReserved } from './config/destination.ts';
import { type Models, modelsOf } from './config/models.ts';
import type { Channel } from './config/notice-channel.ts';
import { configSchema } from './config/schema.ts';
import type { WritingPlan } from './config/writing-plan.ts';
import { paths } from './paths.ts';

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
  /** An IANA name. Schedules and days are reckoned in it, or else on this machine's clock. */
  readonly timezone?: string;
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

function parseConfig(root: string, source: string): Config {
  const config = readShape(configSchema(root), source, paths.pipeline);
  const types = Object.entries(config.content).map(([name, type]): [string, ContentType] => [
    name,
    { ...type, name, rubric: type.rubric ?? `rubrics/${name}.md` },
  ]);
  return {
    ...config,
    timezone: config.timezone ?? undefined,
    secrets: [
      ...config.secrets,
      ...config.notify.flatMap(channel => ('env' in channel ? [channel.env] : [])),
      ...types.flatMap(([, { publish }]) => publish.flatMap(each => ('needs' in each ? each.needs : []))),
    ],
    models: modelsOf(config.models),
    content: Object.fromEntries(types),
  };
}

/** The file is read before every step and every gated call, and seldom changes. */
let last: { readonly root: string; readonly source: string; readonly config: Config } | undefined;

/** A link may since have made a destination lead somewhere else. */
const stillHolds = (root: string, { content }: Config) =>
  !Object.values(content).some(({ publish }) => foldersOf(publish).some(path => isReserved(root, path)));

export function loadConfig(root: string): Config {
  const label = paths.pipeline;
  const limit = { bytes: 256 * 1024, name: '256 kB' };
  const source = decode(readRequired(join(root, label), { label, limit }), label);
  if (last?.root !== root || last.source !== source || !stillHolds(root, last.config))
    last = { root, source, config: parseConfig(root, source) };
  return last.config;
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

import { join } from 'node:path';
import { isNode } from 'yaml';
import { badInput, MoaiError } from '../errors.ts';
import { defaultTier, parseTier, type Surfaces, surfaces, type Tier, tiers } from '../policy/tiers.ts';
import { decode } from '../text/decode.ts';
import { locateYaml } from '../text/parse-yaml.ts';
import { readOptional } from '../text/read-file.ts';
import { acceptedTier } from './accepted-tier.ts';
import { paths } from './paths.ts';
import { autonomyObstacle } from './proof.ts';

export interface TierReading {
  /** The tier in force. */
  readonly tier: Tier;
  readonly requested: Tier;
  readonly source: 'environment' | 'file' | 'store' | 'default';
  /** Why `tier` is lower than `requested`. */
  readonly reason?: string;
  /** What is wrong with a value that could not be used. */
  readonly warning?: string;
  readonly surfaces: Surfaces;
}

export const tierSources = {
  environment: 'MOAI_AUTONOMY_TIER',
  file: paths.workflow,
  store: 'the shared store',
  default: 'the default',
} as const satisfies Record<TierReading['source'], string>;

type Request = Pick<TierReading, 'requested' | 'source' | 'warning'>;

type Grant = Pick<TierReading, 'tier' | 'reason'>;

const byDefault: Request = { requested: defaultTier, source: 'default' };

/** Undefined for a blank value, which is unset. */
function tierOf(value: unknown, place: string): Tier | undefined {
  const text = typeof value === 'string' ? value : JSON.stringify(value ?? undefined);
  if (!text?.trim()) return undefined;
  const tier = parseTier(text);
  if (tier) return tier;
  throw badInput(
    `${place} is ${JSON.stringify(value)}, which is not a tier. Use one of ${tiers.join(', ')}.`,
  );
}

function tierInFile(root: string): Tier | undefined {
  const label = paths.workflow;
  const bytes = readOptional(join(root, label), { label });
  if (!bytes) return undefined;
  const { value, document, lineAt } = locateYaml(decode(bytes, label), label);
  const lineOf = (node: unknown) => lineAt((isNode(node) && node.range?.[0]) || 0);

  let entry = value;
  const keys = ['workflow', 'autonomy_tier'];
  for (const [depth, key] of keys.entries()) {
    if (entry === null || entry === undefined) return undefined;
    if (typeof entry !== 'object' || Array.isArray(entry)) {
      const line = lineOf(document.getIn(keys.slice(0, depth), true));
      throw badInput(`${label}:${line}: "${key}: ..." was expected here. Write the entry that way.`);
    }
    entry = Reflect.get(entry, key);
  }
  return tierOf(entry, `${label}:${lineOf(document.getIn(keys, true))}: ${keys.join('.')}`);
}

/** A bad value does not fall through to the next source, which may hold a higher tier than was meant. */
function requestFrom(source: Request['source'], read: () => Tier | undefined): Request | undefined {
  try {
    const requested = read();
    return requested && { requested, source };
  } catch (error) {
    if (!(error instanceof MoaiError)) throw error;
    return { ...byDefault, warning: `${error.message} Until then the tier is ${defaultTier}.` };
  }
}

/** What workflow.yaml asks for, accepted or not. */
export const writtenTier = (root: string): Request =>
  requestFrom('file', () => tierInFile(root)) ?? byDefault;

/** Where machines share a store, the tier is the accepted one, whatever an old checkout says. A lowering by hand counts at once. */
function projectTier(root: string): Request {
  const written = writtenTier(root);
  const { tier, base } = acceptedTier(root) ?? {};
  if (!tier || !base || written.warning || written.requested === tier) return written;
  const rank = tiers.indexOf(written.requested);
  const isLowered = rank < Math.min(tiers.indexOf(base), tiers.indexOf(tier));
  const isRaised = rank > Math.max(tiers.indexOf(base), tiers.indexOf(tier));
  return isLowered || isRaised ? written : { requested: tier, source: 'store' };
}

function request(root: string | undefined, env: NodeJS.ProcessEnv): Request {
  const variable = requestFrom('environment', () => tierOf(env.MOAI_AUTONOMY_TIER, 'MOAI_AUTONOMY_TIER'));
  return variable ?? (root === undefined ? byDefault : projectTier(root));
}

/** The tier that a request for one really gets, and why if it is lower. */
export function grantTier(requested: Tier, env: NodeJS.ProcessEnv, root?: string): Grant {
  const obstacle = requested === 'fully-autonomous' && autonomyObstacle(root, env);
  if (!obstacle) return { tier: requested };
  return {
    tier: 'automatic',
    reason: `fully-autonomous runs as automatic: ${obstacle.cause}. ${obstacle.fix}`,
  };
}

/** A raise by hand in the file counts once it is accepted. */
function heldBack(root: string | undefined, { requested, source }: Request): Grant | undefined {
  const tier = root !== undefined && source === 'file' ? acceptedTier(root)?.tier : undefined;
  if (!tier || tiers.indexOf(requested) <= tiers.indexOf(tier)) return undefined;
  return {
    tier,
    reason: `The raise to ${requested} in ${paths.workflow} counts once you run "moai accept".`,
  };
}

/** The one tier reader: the variable, else the project's file, else the default. */
export function readTier(root: string | undefined, env: NodeJS.ProcessEnv): TierReading {
  const asked = request(root, env);
  const granted = heldBack(root, asked) ?? grantTier(asked.requested, env, root);
  return { ...granted, ...asked, surfaces: surfaces[granted.tier] };
}

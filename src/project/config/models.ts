import type { ModelChoice } from '../../claude/launch-options.ts';

export const roles = ['writer', 'critic', 'fixer', 'planner', 'auditor', 'coder', 'syncer'] as const;
export const profileNames = ['high', 'medium', 'low'] as const;

export type Models = Readonly<Record<(typeof roles)[number], ModelChoice>>;

const opus = (effort: ModelChoice['effort']): ModelChoice => ({ model: 'opus', effort });
const sonnet = (effort: ModelChoice['effort']): ModelChoice => ({ model: 'sonnet', effort });

/** In each, whoever judges is at least as strong as whoever wrote. */
export const profiles: Readonly<Record<(typeof profileNames)[number], Models>> = {
  high: {
    writer: opus('high'),
    critic: opus('high'),
    fixer: opus('medium'),
    planner: opus('high'),
    auditor: opus('max'),
    coder: opus('high'),
    syncer: sonnet('medium'),
  },
  medium: {
    writer: sonnet('high'),
    critic: sonnet('high'),
    fixer: sonnet('medium'),
    planner: opus('medium'),
    auditor: opus('high'),
    coder: sonnet('high'),
    syncer: sonnet('low'),
  },
  low: {
    writer: sonnet('medium'),
    critic: sonnet('medium'),
    fixer: sonnet('low'),
    planner: sonnet('medium'),
    auditor: sonnet('high'),
    coder: sonnet('medium'),
    syncer: sonnet('low'),
  },
};

export const perRole = <T>(value: (name: keyof Models) => T) =>
  Object.fromEntries(roles.map(name => [name, value(name)])) as Record<keyof Models, T>;

type Choices = { readonly profile: keyof typeof profiles } & Record<keyof Models, Partial<ModelChoice>>;

/** Each role's own choice, filled in from the profile. */
export const modelsOf = (given: Choices): Models =>
  perRole(name => {
    const preset = profiles[given.profile][name];
    return { model: given[name].model ?? preset.model, effort: given[name].effort ?? preset.effort };
  });

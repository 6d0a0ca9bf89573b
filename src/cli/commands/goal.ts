import { badInput } from '../../errors.ts';
import { armGoal, clearGoal, listGoals, type ScopeFlags, showCondition } from '../../operator/goals.ts';
import type { Project } from '../../project/open-project.ts';
import type { Goal } from '../../store/goals.ts';
import { fold } from '../../text/fold.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

type GoalFlags = Flags & ScopeFlags & { readonly maxTurns?: number };

const shown = ({ state, unchanged, givenUpBy, ...goal }: Goal) => ({ ...goal, met: goal.status === 'met' });

function linesOf({ name, status, turns, maxTurns, conditions, reason, failures }: Goal): string[] {
  const standing = status === 'armed' && failures ? 'armed, not met yet' : status;
  return [
    `The goal for ${name}: ${standing}${reason ? `, since ${reason}` : ''} (${turns} of ${maxTurns} turns used)`,
    ...conditions.map(condition => `  ${showCondition(condition)}`),
    ...(failures?.split('\n').map(line => `    ${line}`) ?? []),
  ];
}

const actions: Record<
  string,
  (project: Project, flags: GoalFlags, given: readonly string[]) => Promise<void>
> = {
  async arm(project, flags, given) {
    const goal = await armGoal(project, given, flags);
    report(flags, shown(goal), () => [
      ...linesOf(goal),
      'Agents now go on until it holds. See "moai goal status".',
    ]);
  },
  async status(project, flags) {
    const goals = await listGoals(project, flags);
    const none = 'No goal. Arm one with: moai goal arm "npm test"';
    report(flags, goals.map(shown), () => (goals.length > 0 ? goals.flatMap(linesOf) : [none]));
  },
  async clear(project, flags) {
    const goal = await clearGoal(project, flags);
    const none = 'There is no such goal. "moai goal status" lists them; name one with --spec or --session.';
    report(flags, { cleared: goal !== undefined }, () => [
      goal ? `Cleared the goal for ${goal.name}.` : none,
    ]);
  },
};

export async function goal(action: string, given: readonly string[], flags: GoalFlags): Promise<void> {
  const name = fold(action);
  const act = Object.hasOwn(actions, name) ? actions[name] : undefined;
  if (!act) throw badInput(`"moai goal" has no "${action}". Use arm, status or clear.`);
  if (name !== 'arm' && given.length > 0) {
    throw badInput(`"moai goal ${name}" takes no "${given[0]}". Name a goal with --spec or --session.`);
  }
  await withProject(project => act(project, flags, given));
}

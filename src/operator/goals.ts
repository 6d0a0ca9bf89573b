import { badInput } from '../errors.ts';
import { lowerGoalFlag, raiseGoalFlag } from '../gates/goal-flag.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { type Condition, type Goal, type GoalScope, goalKey, readGoals } from '../store/goals.ts';
import { fold } from '../text/fold.ts';
import { requireSpec } from './show.ts';

export interface ScopeFlags {
  readonly spec?: string;
  readonly session?: string;
}

const defaultTurns = 20;

function parseCondition(given: string): Condition {
  const text = given.trim();
  const ending = /(?:^|\s)exits\s+(-?[\d０-９]+)$/i.exec(text);
  const command = text.slice(0, ending?.index).trim();
  const exits = Number(ending?.[1]?.normalize('NFKC') ?? 0);
  if (!command) throw badInput('A goal needs a command, as in: moai goal arm "npm test"');
  if (exits < 0 || exits > 255) throw badInput(`No command exits ${exits}. Give a code from 0 to 255.`);
  return { command, exits };
}

export const showCondition = ({ command, exits }: Condition): string =>
  exits === 0 ? command : `${command} exits ${exits}`;

async function scopeOf(project: Project, flags: ScopeFlags): Promise<GoalScope & Pick<Goal, 'name'>> {
  if (flags.spec !== undefined && flags.session !== undefined) {
    throw badInput('A goal is for a SPEC or for a session. Leave out --spec or --session.');
  }
  if (flags.spec !== undefined) {
    const { id, spec } = await requireSpec(project, flags.spec);
    return { spec: id, name: spec?.id || `item ${id}` };
  }
  if (flags.session === undefined) return { name: 'the project' };
  const session = fold(flags.session);
  if (/^[\w-]{1,100}$/.test(session)) return { session, name: `session ${session}` };
  throw badInput(`"${flags.session}" is no session id. Type /status in Claude Code to see its id.`);
}

/** Takes the place of the scope's earlier goal, and starts a new count. */
export async function armGoal(
  project: Project,
  given: readonly string[],
  flags: ScopeFlags & { readonly maxTurns?: number },
): Promise<Goal> {
  const conditions = (given.length > 0 ? given : ['']).map(parseCondition);
  const scope = await scopeOf(project, flags);
  const stamp = stampOf(project);
  const { maxTurns = defaultTurns } = flags;
  const goal: Goal = { ...scope, conditions, maxTurns, armedAt: stamp.at, status: 'armed', turns: 0 };
  const text = `Armed a goal for ${scope.name}: ${conditions.map(showCondition).join('; ')}`;
  // A flag without a goal only costs time, but a goal without its flag would be passed over.
  raiseGoalFlag(project.root, scope);
  await project.store.commit({
    writes: { [goalKey(scope)]: goal },
    events: [{ ...stamp, kind: 'goal', item: scope.spec, text }],
  });
  return goal;
}

/** With no scope named, every goal. */
export async function listGoals(project: Project, flags: ScopeFlags): Promise<Goal[]> {
  const only =
    (flags.spec ?? flags.session) === undefined ? undefined : goalKey(await scopeOf(project, flags));
  const entries = await readGoals(project.store);
  return entries.flatMap(({ key, value }) => (only === undefined || key === only ? value : []));
}

/** With no scope named, the project's goal. Returns the goal that there was. */
export async function clearGoal(project: Project, flags: ScopeFlags): Promise<Goal | undefined> {
  const scope = await scopeOf(project, flags);
  const goal = (await project.store.get<Goal>(goalKey(scope)))?.value;
  const text = `Cleared the goal for ${scope.name}.`;
  const events = [{ ...stampOf(project), kind: 'goal', item: scope.spec, text } as const];
  if (goal) await project.store.commit({ writes: { [goalKey(scope)]: undefined }, events });
  lowerGoalFlag(project.root, scope);
  return goal;
}

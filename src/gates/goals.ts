// Tries the goals that bind an agent which has stopped, and counts the turn.
import { type Project, stampOf } from '../project/open-project.ts';
import { combine, transact, unchanged } from '../store/commits.ts';
import { nextTurn } from '../store/gate-loops.ts';
import { type Goal, type GoalScope, goalKey } from '../store/goals.ts';
import { hashOf } from '../text/hash.ts';
import { lowerGoalFlag } from './goal-flag.ts';
import { failuresIn, type Place, runCondition } from './run-condition.ts';
import { treeState } from './tree-state.ts';

/** Times and durations differ from run to run, and are no sign of progress. */
const timings = /\d+(?::\d\d)+(?:\.\d+)?|(?<=duration_ms:? )[\d.]+|\b\d[\d.]* ?(?:ms|s|sec|seconds)\b/g;

function afterTrial(goal: Goal, failures: string, state: string, spec: number | undefined): Goal {
  if (!failures) return { ...goal, status: 'met', failures: undefined, reason: undefined };
  if (goal.status === 'not met') return { ...goal, failures };
  const next = nextTurn(goal, { ceiling: goal.maxTurns, state });
  if (typeof next !== 'string') return { ...goal, ...next, failures };
  return { ...goal, status: 'not met', reason: next, givenUpBy: spec, failures };
}

export function goalReport({ name, status, reason, failures, turns, maxTurns }: Goal): string {
  if (status === 'met') return `The goal for ${name} is met.`;
  if (status === 'not met') return `The goal for ${name} is not met: ${reason}.\n\n${failures}`;
  return `The goal for ${name} is not met yet (turn ${turns} of ${maxTurns}). Keep working until it holds.\n\n${failures}`;
}

/** A condition may be about more than the files, so it is run every time. */
async function tryGoal(project: Project, goal: Goal, spec: number | undefined, place: Place) {
  const { store, root } = project;
  const results = [];
  for (const condition of goal.conditions) results.push(await runCondition(project, condition, place));
  const failures = failuresIn(results);
  const tree = failures ? await treeState(project, place.cwd) : undefined;
  const state = hashOf(tree?.files, failures.replace(timings, ''));
  const key = goalKey(goal);
  const tried = await transact<Goal | undefined>(store, async () => {
    const read = await store.get<Goal>(key);
    // A person may have cleared or replaced it meanwhile.
    if (read?.value.armedAt !== goal.armedAt || read.value.status === 'met') return { result: undefined };
    const next = afterTrial(read.value, failures, state, spec);
    const [text = ''] = goalReport(next).split('\n');
    const entry = { ...stampOf(project), kind: 'goal', item: spec, text } as const;
    const events = next.status === read.value.status ? [] : [entry];
    return { commit: combine(unchanged(key, read), { writes: { [key]: next }, events }), result: next };
  });
  if (tried && tried.status !== 'armed') lowerGoalFlag(root, goal);
  return tried;
}

async function goalsOf({ store }: Project, scopes: readonly GoalScope[]): Promise<Goal[]> {
  const entries = await store.getMany<Goal>([...new Set([{}, ...scopes].map(goalKey))]);
  return entries.flatMap(entry => entry?.value ?? []);
}

/** Tries the project's armed goal, and those of these scopes. Returns them as they now stand. */
export async function tryGoals(project: Project, scopes: readonly GoalScope[], place: Place) {
  const tried: Goal[] = [];
  for (const goal of await goalsOf(project, scopes)) {
    const next = goal.status === 'armed' && (await tryGoal(project, goal, undefined, place));
    if (next) tried.push(next);
  }
  return tried;
}

const wasGivenUp = (goal: Goal, spec: number | undefined) =>
  goal.status === 'not met' && spec !== undefined && [goal.spec, goal.givenUpBy].includes(spec);

/** What to tell a SPEC's agent while its goal, or the project's, does not hold. Each such call counts as a turn. */
export async function unmetGoal(
  project: Project,
  { spec }: Pick<GoalScope, 'spec'>,
  cwd: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const reports = [];
  for (const goal of await goalsOf(project, [{ spec }])) {
    const binds = goal.status === 'armed' || wasGivenUp(goal, spec);
    const next = binds && (await tryGoal(project, goal, spec, { cwd, signal }));
    if (next && next.status !== 'met') reports.push(goalReport(next));
  }
  return reports.join('\n\n') || undefined;
}

/** Why a SPEC's agent is to get no further turn, once `unmetGoal` has reached a goal's ceiling. */
export async function goalGivenUp(project: Project, { spec }: Pick<GoalScope, 'spec'>) {
  const goal = (await goalsOf(project, [{ spec }])).find(each => wasGivenUp(each, spec));
  return goal && `The goal for ${goal.name} is not met: ${goal.reason}. Arm it again, or clear it.`;
}

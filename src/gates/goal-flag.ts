// A file for each armed goal, so that the Stop hook's shell command can tell that there is none.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { stopFlags } from '../claude/hook-stop-filter.ts';
import { replaceFile } from '../project/replace-file.ts';
import { type GoalScope, goalId } from '../store/goals.ts';

const flagOf = (root: string, scope: GoalScope) => join(root, stopFlags.goal(goalId(scope)));

export const raiseGoalFlag = (root: string, scope: GoalScope): void =>
  replaceFile(flagOf(root, scope), Buffer.alloc(0));

export const lowerGoalFlag = (root: string, scope: GoalScope): void =>
  rmSync(flagOf(root, scope), { force: true });

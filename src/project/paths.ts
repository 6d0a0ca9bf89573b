import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { badInput } from '../errors.ts';

/** Relative to a project's root. */
export const paths = {
  pipeline: '.moai/config/pipeline.yaml',
  workflow: '.moai/config/sections/workflow.yaml',
  state: '.moai/state',
  store: '.moai/state/moai.db',
  installed: '.moai/state/installed.json',
  proof: '.moai/state/proof.json',
  work: '.moai/work',
  incoming: '.moai/work/incoming',
  facts: 'rubrics/facts.md',
  critic: '.claude/agents/critic.md',
  fixSkill: '.claude/skills/fix-draft/SKILL.md',
  specs: '.moai/specs',
  planRubric: 'rubrics/plan.md',
  auditor: '.claude/agents/plan-auditor.md',
  planSkill: '.claude/skills/plan-spec/SKILL.md',
} as const;

/** An agent's clone holds a copy of the configuration, but is no project of its own. */
function ownerOf(folder: string): string {
  const [above = folder] = folder.split(`/${paths.work}/`);
  return existsSync(join(above, paths.pipeline)) ? above : folder;
}

/** The real path of the nearest folder, this one or above it, that holds a project. */
export function findRoot(cwd: string): string | undefined {
  if (!existsSync(cwd)) return undefined;
  for (let folder = realpathSync(cwd); ; folder = dirname(folder)) {
    if (existsSync(join(folder, paths.pipeline))) return ownerOf(folder);
    if (folder === dirname(folder)) return undefined;
  }
}

/** A project that has lost its pipeline.yaml is broken, not gone. */
export const isProject = (folder: string): boolean =>
  [paths.pipeline, paths.installed].some(name => existsSync(join(folder, name)));

export function requireRoot(cwd: string): string {
  const root = findRoot(cwd);
  if (root) return root;
  throw badInput(
    `${cwd} is not in a moai project: there is no ${paths.pipeline} here or above. Run "moai init" to set one up.`,
  );
}

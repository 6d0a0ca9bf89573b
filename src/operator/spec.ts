import { repositoryOf } from '../claude/settings-places.ts';
import { badInput } from '../errors.ts';
import { specType } from '../pipeline/spec.ts';
import { type Config, contentType, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import type { Intake } from '../steps/intake/intake.ts';
import { takeFolder, takeRequest } from '../steps/intake/spec-intake.ts';
import { loadJudge } from '../steps/judging/judge.ts';

/** What would stop a SPEC later is reported now, while someone is there to hear it. */
function readyConfig({ root }: Project): Config {
  if (!repositoryOf(root)) {
    throw badInput(
      `${root} is not in a git repository, and a SPEC is built on a branch. Run "git init" and make a first commit.`,
    );
  }
  const config = loadConfig(root);
  loadJudge(root, config, contentType(config, specType));
  return config;
}

export async function newSpec(project: Project, request: string): Promise<Intake> {
  if (request.trim() === '')
    throw badInput('The request is empty. Say what to build: moai spec new "Add a --quiet flag"');
  if (readyConfig(project).agent === 'none')
    throw badInput(
      'With "agent: none" there is no planner. Write the SPEC yourself, and run "moai spec add DIR".',
    );
  return takeRequest(project, request.trim());
}

/** `dir` is absolute, or relative to the working folder. */
export async function addSpec(project: Project, dir: string): Promise<Intake> {
  readyConfig(project);
  return takeFolder(project, dir);
}

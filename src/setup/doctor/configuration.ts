import { readAgentFile } from '../../claude/agent-file.ts';
import { loadConfig } from '../../project/config.ts';
import { paths } from '../../project/paths.ts';
import { ok, type Patient, type Result, warning } from './check.ts';

export function checkConfiguration({ root, loadJudge }: Patient): Result {
  const config = loadConfig(root);
  const types = Object.values(config.content);
  if (types.length === 0)
    return warning(`${paths.pipeline} has no content type.`, 'Add one under "content".');
  for (const type of types) loadJudge(root, config, type);
  if (config.agent === 'claude') readAgentFile(root, paths.fixSkill);
  return ok(`pipeline.yaml is valid, with the rubrics for ${types.map(type => type.name).join(', ')}.`);
}

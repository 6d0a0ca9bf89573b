import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { cannotDo } from '../errors.ts';

function isProgram(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

// A relative entry would let a file in the project stand in for the critic.
const onPath = (name: string, path = ''): string[] =>
  path
    .split(delimiter)
    .filter(folder => isAbsolute(folder))
    .map(folder => join(folder, name));

/** The absolute path of the user's own `claude`. */
export function findClaude(env: NodeJS.ProcessEnv): string {
  const named = env.MOAI_CLAUDE_BIN?.trim();
  const candidates = named?.includes('/') ? [resolve(named)] : onPath(named || 'claude', env.PATH);
  const found = candidates.find(isProgram);
  if (found) return found;
  const cause = named
    ? `MOAI_CLAUDE_BIN names ${named}, which is not a program. Correct it, or install Claude Code`
    : 'There is no "claude" on PATH. Install Claude Code';
  throw cannotDo(
    `${cause} ("npm install -g @anthropic-ai/claude-code"). To work without a model, set "agent: none" in .moai/config/pipeline.yaml.`,
  );
}

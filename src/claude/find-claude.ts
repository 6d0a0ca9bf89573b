import { resolve } from 'node:path';
import { cannotDo } from '../errors.ts';
import { findProgram, isProgram } from '../system/find-program.ts';

/** The absolute path of the user's own `claude`. */
export function findClaude(env: NodeJS.ProcessEnv): string {
  const named = env.MOAI_CLAUDE_BIN?.trim();
  const found = named?.includes('/') ? [resolve(named)].find(isProgram) : findProgram(named || 'claude', env);
  if (found) return found;
  const cause = named
    ? `MOAI_CLAUDE_BIN names ${named}, which is not a program. Correct it, or install Claude Code`
    : 'There is no "claude" on PATH. Install Claude Code';
  throw cannotDo(
    `${cause} ("npm install -g @anthropic-ai/claude-code"). To work without a model, set "agent: none" in .moai/config/pipeline.yaml.`,
  );
}

import { appendFileSync } from 'node:fs';
import { type HookAnswer, sessionNote } from '../claude/hook-wire.ts';

const note = [
  'moai guards this project.',
  'Its constitution (rubrics/, agent definitions, the skills that moai runs, .moai/config/ and the files it names,',
  "and Claude Code's settings) is closed to agents.",
  'To propose a change, write the whole new file under .moai/proposals/ at the same relative path, such as',
  '.moai/proposals/rubrics/blog.md; a person merges it.',
  'To publish a draft, run "moai submit FILE": it is reviewed first. Do not write into a publishing folder.',
  'Only a person approves, changes the tier or lifts the kill switch.',
].join(' ');

export const sessionStart = (): HookAnswer => sessionNote(note);

/** A plain session has the environment of the shell that started it. Its hooks keep the store's address; its shell does not. */
export function hideStoreFromShell(env: NodeJS.ProcessEnv): void {
  if (env.CLAUDE_ENV_FILE && env.MOAI_STORE_URL)
    appendFileSync(env.CLAUDE_ENV_FILE, '\nunset MOAI_STORE_URL PGPASSWORD\n');
}

// What an agent's shell needs to work in the sandbox. Only the shell gets it, and nothing that runs outside.
import { existsSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type Bounds, cacheExports } from '../policy/bounds.ts';
import { shellWord } from '../text/shell-word.ts';
import { repositoryOf } from './settings-places.ts';

/** While a command runs, the sandbox puts a stand-in at each of these that is missing. "git add -A" fails on them. */
export const standIns =
  '.bash_profile .bashrc .gitconfig .gitmodules .idea .mcp.json .profile .ripgreprc .vscode .zprofile .zshrc .claude';

function ignoredStandIns(cwd: string, { writable, readOnly }: Bounds): string {
  const top = repositoryOf(cwd) ?? cwd;
  const named = [cwd, ...writable].flatMap(folder => standIns.split(' ').map(name => join(folder, name)));
  const missing = [...named, ...readOnly].filter(path => !existsSync(path));
  return missing.map(path => `/${relative(top, path)}\n`).join('');
}

/** Run at the start of a session. The user's own list of ignored files stays in force. */
export const shellSetupCommand = [
  'cat "$MOAI_LAUNCH/shell.sh" >> "$CLAUDE_ENV_FILE"',
  'cat "$(git config --path core.excludesFile || echo ~/.config/git/ignore)" >> "$MOAI_LAUNCH/ignored" 2>/dev/null',
].join('; ');

export function writeShellSetup(scratch: string, bounds: Bounds, cwd: string, env: NodeJS.ProcessEnv): void {
  const ignored = join(scratch, 'ignored');
  writeFileSync(ignored, ignoredStandIns(cwd, bounds));
  const gitSetting = shellWord(shellWord(`core.excludesFile=${ignored}`));
  const lines = [
    `export PATH=${shellWord(env.PATH ?? '')}:"$PATH"`,
    cacheExports,
    `export GIT_CONFIG_PARAMETERS=${gitSetting}"\${GIT_CONFIG_PARAMETERS:+ $GIT_CONFIG_PARAMETERS}"`,
  ];
  writeFileSync(join(scratch, 'shell.sh'), `${lines.join('\n')}\n`);
}

import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { ModelRequest } from '../../src/claude/scripted-model.ts';

const nativePackage = join(
  import.meta.dirname,
  `../../node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}`,
);

/** The dev dependency's own binary. Its `.bin` link is a stub when install scripts are off. */
export const claudeBin = join(existsSync(nativePackage) ? nativePackage : `${nativePackage}-musl`, 'claude');

/** Node gets a folder of its own, since the one it is installed in often holds a `claude` too. */
export function pathWithoutClaude(home: string): string {
  const bin = join(home, '.node-bin');
  mkdirSync(bin, { recursive: true });
  if (!existsSync(join(bin, 'node'))) symlinkSync(process.execPath, join(bin, 'node'));
  return [bin, '/usr/bin', '/bin'].filter(folder => !existsSync(join(folder, 'claude'))).join(delimiter);
}

/** An environment built from nothing, in which `claude` can reach only the scripted model. */
export const scriptedEnv = (url: string, home: string): NodeJS.ProcessEnv => ({
  PATH: pathWithoutClaude(home),
  HOME: home,
  MOAI_CLAUDE_BIN: claudeBin,
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: 'dummy-key',
  CLAUDE_CODE_MAX_RETRIES: '0',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
});

export const isFixer = (request: ModelRequest): boolean => request.tools.includes('Edit');

/** The absolute path of the file that the fixer was told to edit. */
export function draftPathIn(request: ModelRequest): string {
  const path = /^Draft file: (.+)$/m.exec(request.text)?.[1];
  if (!path) throw new Error('This request names no draft file.');
  return path;
}

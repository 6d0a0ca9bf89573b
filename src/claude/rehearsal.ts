// The user's own `claude`, started so that it can reach the scripted model and nothing else.
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cannotDo } from '../errors.ts';
import type { Command } from './agent-process.ts';
import { findClaude } from './find-claude.ts';
import { settingsQuestion, unattendedFlags } from './launch-arguments.ts';
import type { LaunchOptions } from './launch-options.ts';
import { type ModelRequest, type Script, startScriptedModel } from './scripted-model.ts';
import { homeOf, type Settings, sectionOf } from './settings-file.ts';
import { parseEvent, type SettingsReport } from './stream-event.ts';
import { withScratch } from './supervise.ts';

export interface Caller {
  readonly env: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
}

export interface Rehearsal {
  readonly scratch: string;
  /** Stands in for `~/.claude`, so the client finds no login and none of the user's settings. */
  readonly configFolder: string;
  readonly options: LaunchOptions;
  readonly requests: readonly ModelRequest[];
  /** For a client that loads no settings but these. */
  command(launch: { cwd: string; flags: string[]; settings: Settings }): Command;
}

const limits = { turns: 10, seconds: 20, silenceSeconds: 20, launchUsd: 100 };

/** Built from nothing, so that no key, provider or proxy of the user's comes along. */
const variablesFor = (url: string, env: NodeJS.ProcessEnv) => ({
  PATH: env.PATH,
  TMPDIR: env.TMPDIR,
  // A version manager's `claude` finds the real one through it.
  HOME: homeOf(env),
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: 'dummy-key',
  // Whatever else it tried to reach would end at the scripted model, which forwards nothing.
  HTTPS_PROXY: url,
  NO_PROXY: '127.0.0.1',
  CLAUDE_CODE_MAX_RETRIES: '0',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
});

/** Send no task in it unless `steering` has found nothing. */
export async function rehearse<T>(
  caller: Caller,
  script: (scratch: string) => Script,
  run: (rehearsal: Rehearsal) => Promise<T>,
): Promise<T> {
  const file = findClaude(caller.env);
  return withScratch(async scratch => {
    const configFolder = join(scratch, 'config');
    mkdirSync(configFolder);
    const model = await startScriptedModel(script(scratch));
    const env = {
      ...variablesFor(model.url, caller.env),
      CLAUDE_CONFIG_DIR: configFolder,
      MOAI_CLAUDE_BIN: file,
    };
    const options: LaunchOptions = {
      model: { model: 'sonnet', effort: 'low' },
      limits,
      env,
      signal: caller.signal,
    };

    const command: Rehearsal['command'] = ({ cwd, flags, settings }) => {
      const settingsFile = join(scratch, 'settings.json');
      writeFileSync(settingsFile, JSON.stringify(settings));
      const args = [
        ['--settings', settingsFile, '--setting-sources', '', '--strict-mcp-config'],
        unattendedFlags(options),
        ['--no-session-persistence', '--permission-mode', 'dontAsk', ...flags],
      ].flat();
      return { file, args, cwd, env, scratch };
    };
    return run({ scratch, configFolder, options, requests: model.requests, command }).finally(model.close);
  });
}

/** The client is given no task, and in safe mode it starts no hook, plugin or server. */
export const reportOn = (caller: Caller, settings: Settings): Promise<SettingsReport> =>
  rehearse(
    caller,
    () => () => ({ text: 'Done.' }),
    async ({ scratch, command, options }) => {
      const { file, args, cwd, env } = command({ cwd: scratch, flags: ['--safe-mode'], settings });
      const timeout = options.limits.seconds * 1000;
      const asked = promisify(execFile)(file, args, { cwd, env, timeout, signal: options.signal });
      asked.child.stdin?.on('error', () => {}).end(settingsQuestion);
      const { stdout, stderr = '' }: { stdout?: string; stderr?: string } = await asked.catch(error => error);
      const answer = stdout
        ?.split('\n')
        .map(parseEvent)
        .find(event => event?.type === 'control_response');
      if (answer?.response.response?.sources) return answer.response.response;
      throw cannotDo(`Claude Code did not report its settings. ${stderr.trim().slice(-300)}`);
    },
  );

/** An administrator's settings beat every flag. Says how they could take a task past the scripted model. */
export async function steering(caller: Caller): Promise<string | undefined> {
  const { effective = {} } = await reportOn(caller, {});
  const names = Object.keys(sectionOf(effective, 'env')).filter(name =>
    /^(ANTHROPIC_|CLAUDE_CODE_USE_)|_PROXY$/i.test(name),
  );
  if (names.length === 0) return undefined;
  return `managed settings set ${names.join(', ')}, so a test could reach a real service`;
}

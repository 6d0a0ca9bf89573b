// The user's own `claude`, started so that it can reach the scripted model and nothing else.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from '../../claude/agent-process.ts';
import { unattendedFlags } from '../../claude/launch-arguments.ts';
import type { LaunchOptions } from '../../claude/launch-options.ts';
import { type ModelRequest, type Script, startScriptedModel } from '../../claude/scripted-model.ts';
import { homeOf, type Settings } from '../../claude/settings-file.ts';
import { withScratch } from '../../claude/supervise.ts';
import { given, type Patient } from './check.ts';
import { clientOf } from './client.ts';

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
  ANTHROPIC_API_KEY: 'moai-doctor',
  // Whatever else it tried to reach would end at the scripted model, which forwards nothing.
  HTTPS_PROXY: url,
  NO_PROXY: '127.0.0.1',
  CLAUDE_CODE_MAX_RETRIES: '0',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
});

export async function rehearse<T>(
  patient: Patient,
  script: (scratch: string) => Script,
  run: (rehearsal: Rehearsal) => Promise<T>,
): Promise<T> {
  const { file } = await given('claude', () => clientOf(patient));
  return withScratch(async scratch => {
    const configFolder = join(scratch, 'config');
    mkdirSync(configFolder);
    const model = await startScriptedModel(script(scratch));
    const env = {
      ...variablesFor(model.url, patient.env),
      CLAUDE_CONFIG_DIR: configFolder,
      MOAI_CLAUDE_BIN: file,
    };
    const options: LaunchOptions = {
      model: { model: 'sonnet', effort: 'low' },
      limits,
      env,
      signal: patient.signal,
    };

    const command: Rehearsal['command'] = ({ cwd, flags, settings }) => {
      const settingsFile = join(scratch, 'settings.json');
      writeFileSync(settingsFile, JSON.stringify(settings));
      const args = [
        unattendedFlags(options),
        ['--setting-sources', '', '--settings', settingsFile, '--strict-mcp-config'],
        ['--no-session-persistence', '--permission-mode', 'dontAsk', ...flags],
      ].flat();
      return { file, args, cwd, env, scratch };
    };
    return run({ scratch, configFolder, options, requests: model.requests, command }).finally(model.close);
  });
}

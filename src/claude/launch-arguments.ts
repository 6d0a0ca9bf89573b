import type { LaunchOptions } from './launch-options.ts';
import type { Settings } from './settings-file.ts';

export type ContentBlock =
  | { readonly type: 'text'; readonly text: string }
  | {
      readonly type: 'image';
      readonly source: { readonly type: 'base64'; readonly media_type: string; readonly data: string };
    };

/** One agent's part: where it stands, what it is told and what it may do. */
export interface Launch {
  /** Where it starts, and all that it can read. Without one, it gets a scratch folder that holds `files`. */
  readonly cwd?: string;
  readonly files?: ReadonlyMap<string, string | Buffer>;
  readonly systemPrompt: string;
  readonly message: readonly ContentBlock[];
  readonly tools: readonly string[];
  /** Grants go here and never in flags, so that they fall together with the gates if the client rejects them. */
  readonly settings?: Settings;
  /** Switches off every customisation, even the hooks in `settings`. */
  readonly safeMode?: boolean;
}

export interface LaunchFiles {
  readonly settings: string;
  readonly systemPrompt: string;
}

export function launchArguments(
  launch: Launch,
  files: LaunchFiles,
  { model, limits }: LaunchOptions,
): string[] {
  return [
    ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
    // Without the deltas, a long answer could not be told from silence.
    ['--include-partial-messages'],
    ['--restricted', '--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence'],
    launch.safeMode ? ['--safe-mode'] : [],
    ['--permission-mode', 'dontAsk', '--tools', launch.tools.join(',')],
    ['--settings', files.settings, '--system-prompt-file', files.systemPrompt],
    [`--model=${model.model}`, '--effort', model.effort],
    ['--max-turns', String(limits.turns), '--max-budget-usd', String(limits.launchUsd)],
  ].flat();
}

/** What is written to the client: a question about the settings in force, then the task. */
export function launchInput({ message }: Launch): string {
  return [
    { type: 'control_request', request_id: 'settings', request: { subtype: 'get_settings' } },
    // `client_composed` keeps "@path" and a leading "/cost" as plain text.
    { type: 'user', client_composed: true, message: { role: 'user', content: message } },
  ]
    .map(line => `${JSON.stringify(line)}\n`)
    .join('');
}

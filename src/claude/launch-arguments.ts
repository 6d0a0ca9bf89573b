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

export const streamFlags = [
  '-p',
  '--input-format',
  'stream-json',
  '--output-format',
  'stream-json',
  '--verbose',
];

/** The flags of every unattended launch. */
export const unattendedFlags = ({ model, limits }: LaunchOptions): string[] =>
  [
    streamFlags,
    // Without the deltas, a long answer could not be told from silence.
    ['--include-partial-messages'],
    [`--model=${model.model}`, '--effort', model.effort],
    ['--max-turns', String(limits.turns), '--max-budget-usd', String(limits.launchUsd)],
  ].flat();

export function launchArguments(launch: Launch, files: LaunchFiles, options: LaunchOptions): string[] {
  return [
    unattendedFlags(options),
    ['--restricted', '--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence'],
    launch.safeMode ? ['--safe-mode'] : [],
    ['--permission-mode', 'dontAsk', '--tools', launch.tools.join(',')],
    ['--settings', files.settings, '--system-prompt-file', files.systemPrompt],
  ].flat();
}

export const inputLine = (message: object): string => `${JSON.stringify(message)}\n`;

export const settingsQuestion = inputLine({
  type: 'control_request',
  request_id: 'settings',
  request: { subtype: 'get_settings' },
});

// `client_composed` keeps "@path" and a leading "/cost" as plain text.
export const taskLine = (content: readonly ContentBlock[]): string =>
  inputLine({ type: 'user', client_composed: true, message: { role: 'user', content } });

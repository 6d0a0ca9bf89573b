import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { badInput, messageOf } from '../errors.ts';
import { decode } from '../text/decode.ts';
import { readOptional } from '../text/read-file.ts';

export type Settings = Readonly<Record<string, unknown>>;

export const isObject = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const sectionOf = (settings: Settings, key: string): Settings =>
  isObject(settings[key]) ? settings[key] : {};

export const homeOf = (env: NodeJS.ProcessEnv): string => env.HOME || homedir();

export const userSettingsPath = (env: NodeJS.ProcessEnv): string =>
  resolve(env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude'), 'settings.json');

/** Whether a text is JSON, or has no fault but that it ends too soon. */
function beginsJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    const message = messageOf(error);
    return message.startsWith('Unexpected end') || message.includes(`JSON at position ${text.length}`);
  }
}

/** The parser gives no position for a stray character, so the line is found by halving. */
function faultyLine(text: string): number {
  const lines = text.split('\n');
  let [sound, faulty] = [0, lines.length];
  while (faulty - sound > 1) {
    const middle = Math.floor((sound + faulty) / 2);
    if (beginsJson(`${lines.slice(0, middle).join('\n')}\n`)) sound = middle;
    else faulty = middle;
  }
  return faulty;
}

/** Claude Code skips a broken file in silence. Doing so here would lose its deny rules, or bill another account. */
export function readSettingsFile(path: string): Settings {
  const bytes = readOptional(path);
  const text = bytes && decode(bytes, path).trimEnd();
  if (!text) return {};
  let settings: unknown;
  try {
    settings = JSON.parse(text);
  } catch {
    // The parser's own message quotes the file, which may hold a key.
    throw badInput(
      `${path}:${faultyLine(text)} is not valid JSON. Correct it; "claude doctor" names the fault.`,
    );
  }
  if (!isObject(settings)) throw badInput(`${path} does not hold a JSON object. Correct it.`);
  return settings;
}

import { join } from 'node:path';
import { badInput } from '../errors.ts';
import { decode } from '../text/decode.ts';
import { splitFrontMatter } from '../text/front-matter.ts';
import { hash } from '../text/hash.ts';
import { readOptional } from '../text/read-file.ts';

export const readingTools = ['Read', 'Grep', 'Glob'] as const;

export interface AgentFile {
  readonly prompt: string;
  /** Those of the reading tools that the file grants. */
  readonly tools: readonly (typeof readingTools)[number][];
  readonly hash: string;
}

/**
 * The tools that a key names, or undefined if it is absent or blank. Claude Code loads front matter that is not valid
 * YAML (a description with a colon in it), so only the key's own lines are read.
 */
function toolsUnder(key: string, front: string): string[] | undefined {
  const lines = new RegExp(`^["']?${key}["']? *:(.*(?:\\n(?:[\\s#\\]-].*)?)*)`, 'm').exec(front)?.[1];
  const value = lines?.replace(/#.*/g, '').trim();
  if (!value) return undefined;
  const names: string[] = value.replace(/\([^()]*\)/g, '').match(/\w[\w*-]*|\*/g) ?? [];
  return names.includes('*') ? [...readingTools] : names;
}

/** An agent definition or a skill. `path` is relative to the project's root. */
export function readAgentFile(root: string, path: string): AgentFile {
  const bytes = readOptional(join(root, path), { label: path });
  if (!bytes) throw badInput(`${path} does not exist. Run "moai init" to put it back.`);
  const text = decode(bytes, path).replaceAll('\r\n', '\n');
  const front = splitFrontMatter(text, path);
  const prompt = text.slice(front.bodyStart).trim();
  if (!prompt) throw badInput(`${path} has no instructions. Write some, or delete it and run "moai init".`);
  const granted = toolsUnder('tools', front.source) ?? readingTools;
  const withheld = toolsUnder('disallowedTools', front.source) ?? [];
  const tools = readingTools.filter(tool => granted.includes(tool) && !withheld.includes(tool));
  return { prompt, tools, hash: hash(text) };
}

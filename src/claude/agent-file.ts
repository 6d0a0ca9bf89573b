import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { badInput } from '../errors.ts';
import { decode } from '../text/decode.ts';
import { splitFrontMatter } from '../text/front-matter.ts';
import { hash } from '../text/hash.ts';
import { readOptional } from '../text/read-file.ts';

export const readingTools = ['Read', 'Grep', 'Glob'] as const;

const writingTools = ['Edit', 'Write'];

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
  return names.includes('*') ? [...readingTools, ...writingTools] : names;
}

function granted<Tool extends string>(tools: readonly Tool[], front: string): Tool[] {
  const named = toolsUnder('tools', front) ?? tools;
  const withheld = toolsUnder('disallowedTools', front) ?? [];
  return tools.filter(tool => named.includes(tool) && !withheld.includes(tool));
}

/** Whether the agent of this name has a tool that edits files. Undefined if none of the folders defines it. */
export function agentCanEdit(folders: readonly string[], name: string): boolean | undefined {
  for (const folder of folders.filter(each => existsSync(each))) {
    for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
      const text = file.endsWith('.md') ? readOptional(join(folder, file))?.toString() : undefined;
      const front = /^\s*---\s*\n(.*?)\n---/s.exec(text?.replaceAll('\r\n', '\n') ?? '')?.[1] ?? '';
      if (/^name *: *["']?([^"'\s]+)/m.exec(front)?.[1] === name)
        return granted(writingTools, front).length > 0;
    }
  }
  return undefined;
}

/** An agent definition or a skill. `path` is relative to the project's root. */
export function readAgentFile(root: string, path: string): AgentFile {
  const bytes = readOptional(join(root, path), { label: path });
  if (!bytes) throw badInput(`${path} does not exist. Run "moai init" to put it back.`);
  const text = decode(bytes, path).replaceAll('\r\n', '\n');
  const front = splitFrontMatter(text, path);
  const prompt = text.slice(front.bodyStart).trim();
  if (!prompt) throw badInput(`${path} has no instructions. Write some, or delete it and run "moai init".`);
  const tools = granted(readingTools, front.source);
  return { prompt, tools, hash: hash(text) };
}

// A tool call as the person who decides on it reads it.
import { resolve } from 'node:path';
import { createPatch } from 'diff';
import { essenceOf } from '../claude/permission-wire.ts';
import type { Exhibit } from '../pipeline/ask.ts';
import type { ToolCall } from '../policy/call.ts';
import { shownPath } from '../project/shown-path.ts';
import { findSecrets, maskIn } from '../review/find-secrets.ts';
import { harmlessLine } from '../text/harmless.ts';
import { readOptional } from '../text/read-file.ts';
import { cut } from '../text/width.ts';

const titleLength = 120;
const diffMs = 1000;

const text = (heading: string, body: string): Exhibit => ({ heading, format: 'text', text: body });

const fields = (heading: string, entries: [string, unknown][]): Exhibit[] =>
  entries.length > 0 ? [text(heading, JSON.stringify(Object.fromEntries(entries), undefined, 2))] : [];

/** The text before and after, if the call is one that changes a file. */
function changeOf({ tool, input }: ToolCall, path: string): [string, string] | undefined {
  const { content, old_string: old, new_string: replacement } = input;
  const current = () => readOptional(path)?.toString() ?? '';
  if (tool === 'Write' && typeof content === 'string') return [current(), content];
  if (tool !== 'Edit' || typeof old !== 'string' || typeof replacement !== 'string') return undefined;
  const before = current().replaceAll('\r\n', '\n');
  // The client also matches other quotation marks. The passage alone is then what can be shown for sure.
  if (!old || !before.includes(old)) return [old, replacement];
  return [
    before,
    input.replace_all ? before.split(old).join(replacement) : before.replace(old, () => replacement),
  ];
}

function changeExhibit(name: string, [before, after]: [string, string]): Exhibit {
  const patch = createPatch(name, before, after, undefined, undefined, { timeout: diffMs });
  if (patch === undefined) return text(`${name}, as it would be`, after);
  return { heading: name, format: 'diff', text: patch.slice(patch.indexOf('\n--- ') + 1) };
}

function titled(tool: string, target: string, exhibits: Exhibit[]) {
  // The title goes into the log, which is kept for good.
  const line = harmlessLine(target ? `${tool}: ${maskIn(target, findSecrets(target))}` : tool);
  const title = cut(line, titleLength);
  return { title, exhibits };
}

export function showCall(call: ToolCall, root: string): { title: string; exhibits: Exhibit[] } {
  const { command, file_path: file, url } = call.input;
  if (typeof command === 'string') {
    const options = essenceOf(call).filter(([key]) => key !== 'command');
    return titled(call.tool, command, [
      text('Command', command),
      text('Folder', call.cwd),
      ...fields('Options', options),
    ]);
  }
  const whole = fields('Input', essenceOf(call));
  if (typeof file !== 'string') return titled(call.tool, typeof url === 'string' ? url : '', whole);
  const path = resolve(call.cwd, file);
  const name = shownPath(root, path);
  const change = changeOf(call, path);
  return titled(call.tool, name, change ? [changeExhibit(name, change)] : whole);
}

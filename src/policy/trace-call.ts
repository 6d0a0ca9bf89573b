import { shellWord } from '../text/shell-word.ts';
import type { GuardContext, ToolCall } from './call.ts';
import { absolute, touchOf } from './locate.ts';
import { asShell } from './programs/powershell.ts';
import { followShell } from './shell/follow.ts';
import { newTrace, type Reach, type Touch, type Trace } from './trace.ts';

export const shellTools = ['Bash', 'Monitor', 'PowerShell'];
export const readTools = ['Read', 'Grep', 'Glob'];
export const editTools = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'];

const commandKey = /^(command|cmd|script|shell_?command|command_?line)s?$/i;
const pathKey =
  /(path|file|filename|file_name|dir|directory|folder)s?$|^(source|destination|src|dest|target|uri)$/i;

const stringsOf = (value: unknown): string[] => [value].flat().filter(each => typeof each === 'string');

function touchFiles(trace: Trace, kind: Touch['kind'], value: unknown, reach: Reach = {}): void {
  for (const name of stringsOf(value)) {
    const path = name.replace(/^file:\/\//, '').replace(/^~(?=\/|$)/, () => trace.context.home);
    trace.touches.push(touchOf(trace, trace.call.cwd, kind, path, reach));
  }
}

/** Another tool's inputs are known only by their names, and what it does with a path only by its own name. */
function followOtherTool(trace: Trace, input: Readonly<Record<string, unknown>>, depth = 0): void {
  const { tool, cwd } = trace.call;
  const action = tool.slice(tool.lastIndexOf('__') + 1).toLowerCase();
  const removes = /delete|remove|move|rename/.test(action);
  const changes =
    removes || /write|edit|create|update|save|put|append|patch|replace|insert|copy|download/.test(action);
  const onlyLooks =
    !changes && /read|get|list|search|find|view|show|stat|info|tree|grep|glob|diff|log|upload/.test(action);
  const [folder = '.'] = stringsOf(input.cwd ?? input.workdir);
  for (const [key, value] of Object.entries(input)) {
    if (commandKey.test(key)) {
      const isWords = Array.isArray(value) && !key.endsWith('s');
      const line = isWords ? stringsOf(value).map(shellWord).join(' ') : stringsOf(value).join('\n');
      followShell(trace, absolute(cwd, folder), [line, ...stringsOf(input.args).map(shellWord)].join(' '));
    } else if (pathKey.test(key) && stringsOf(value).length > 0) {
      if (!changes || /^(source|src)/i.test(key)) touchFiles(trace, 'read', value);
      if (!onlyLooks) touchFiles(trace, 'write', value, { deep: removes, guessed: !changes });
    } else if (depth < 3) {
      for (const inner of [value].flat())
        if (typeof inner === 'object' && inner !== null) followOtherTool(trace, { ...inner }, depth + 1);
    }
  }
}

/** All that a call would do. */
export function traceCall(call: ToolCall, context: GuardContext): Trace {
  const trace = newTrace(call, context);
  const { tool, input, cwd } = call;
  if (shellTools.includes(tool)) {
    const { command } = input;
    if (typeof command === 'string')
      followShell(trace, cwd, tool === 'PowerShell' ? asShell(command, trace) : command);
    else if (tool !== 'Monitor' || command !== undefined) trace.signs.add('unparsed');
  } else if (editTools.includes(tool) || tool === 'Read') {
    const path = input.file_path ?? input.notebook_path;
    if (typeof path !== 'string') trace.signs.add('unparsed');
    touchFiles(trace, tool === 'Read' ? 'read' : 'write', path);
  } else if (readTools.includes(tool)) {
    const [folder = '.'] = stringsOf(input.path);
    touchFiles(trace, 'read', folder, { deep: tool === 'Grep' });
    touchFiles(
      trace,
      'read',
      stringsOf(input.glob)
        .filter(glob => !glob.startsWith('!'))
        .map(glob => `${folder}/${glob.replace(/\*$/, '')}`),
    );
  } else if (tool.startsWith('mcp__')) {
    followOtherTool(trace, input);
  }
  return trace;
}

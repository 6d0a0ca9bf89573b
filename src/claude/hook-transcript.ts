import type { ToolCall } from '../policy/call.ts';
import { readOptional } from '../text/read-file.ts';
import { type HookPayload, textOf } from './hook-wire.ts';

function blocksOn(line: string): { type?: string; name?: string; input?: ToolCall['input'] }[] {
  try {
    return [JSON.parse(line).message?.content ?? []].flat();
  } catch {
    // The client may still be writing the last line.
    return [];
  }
}

/** The calls that the subagent or teammate of a hook has made. Undefined if its transcript is not there. */
export function callsOfAgent(payload: HookPayload): ToolCall[] | undefined {
  const beside = `${String(payload.transcript_path).replace(/\.jsonl$/, '')}/subagents/agent-${payload.agent_id}.jsonl`;
  const cwd = textOf(payload, 'cwd');
  return readOptional(String(payload.agent_transcript_path ?? beside))
    ?.toString()
    .split('\n')
    .filter(line => line.includes('"tool_use"'))
    .flatMap(blocksOn)
    .flatMap(({ type, name, input = {} }) => (type === 'tool_use' && name ? { tool: name, input, cwd } : []));
}

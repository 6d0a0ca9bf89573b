// The sandbox covers only the shell. This keeps Claude Code's own file and web tools inside the same bounds.
import { resolve, sep } from 'node:path';
import { type Bounds, blockedHost } from '../policy/bounds.ts';
import type { ToolCall } from '../policy/call.ts';
import { editTools } from '../policy/trace-call.ts';
import { realPath } from '../project/real-path.ts';
import { isInside } from '../project/shown-path.ts';

/** Git, editors and Claude Code run what these hold, outside the sandbox. */
const obeyed = ['.git', '.gitconfig', '.gitmodules', '.claude', '.mcp.json', '.vscode', '.idea'];

function writeFault(path: string, { writable, readOnly }: Bounds): string | undefined {
  const top = writable.find(folder => isInside(folder, path));
  if (!top) return `${path} is outside the sandbox. Write only in ${writable[0]}.`;
  const names = path.slice(top.length).toLowerCase().split(sep);
  const isFixed =
    readOnly.some(each => isInside(each.toLowerCase(), path.toLowerCase())) ||
    names.some(name => obeyed.includes(name));
  return isFixed ? `${path} is read-only for agents. Propose the change in .moai/proposals/.` : undefined;
}

function fetchFault(address: string, { hosts }: Bounds): string | undefined {
  if (!URL.canParse(address)) return `${address} is not a web address.`;
  const { hostname, host } = new URL(address);
  const covers = (listed: string) =>
    listed.startsWith('*.') ? hostname.endsWith(listed.slice(1)) : [hostname, host].includes(listed);
  return hosts.some(covers) ? undefined : blockedHost(host);
}

/** Why a call that nobody will be asked about may not run. */
export function fenceFault({ tool, input, cwd }: ToolCall, bounds: Bounds): string | undefined {
  if (tool === 'WebFetch') return fetchFault(String(input.url), bounds);
  if (!editTools.includes(tool)) return undefined;
  return writeFault(realPath(resolve(cwd, String(input.file_path ?? input.notebook_path))), bounds);
}

// Each command of an agent's shell leads a process group of its own, so no one signal reaches them all.
import { readdirSync, readFileSync } from 'node:fs';

interface Process {
  readonly pid: number;
  readonly parent: number;
  /** In clock ticks since the machine started. With the id, it names a process for good. */
  readonly born: number;
}

function readProc(pid: number, file: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    // It has ended, is another user's, or this system has no /proc.
    return undefined;
  }
}

function processOf(pid: number): Process | undefined {
  const stat = readProc(pid, 'stat');
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields && { pid, parent: Number(fields[1]), born: Number(fields[19]) };
}

/**
 * Returns the way to list what an agent has started: its descendants, and the orphans that carry its mark in their
 * environment. Where there is no /proc it finds none, and the client's own tidying has to do.
 */
export function offspringFinder(pid: number, mark: string): () => number[] {
  const agent = processOf(pid);
  if (!agent) return () => [];
  const known = new Map([[pid, agent.born]]);

  return () => {
    const younger = readdirSync('/proc')
      .flatMap(name => (/^\d+$/.test(name) && processOf(Number(name))) || [])
      .filter(({ born }) => born >= agent.born)
      .sort((a, b) => a.born - b.born || a.pid - b.pid);
    const found = new Set<number>();
    for (const { pid, parent, born } of younger) {
      const isOwn =
        known.get(pid) === born || found.has(parent) || readProc(pid, 'environ')?.split('\0').includes(mark);
      if (!isOwn) continue;
      found.add(pid);
      known.set(pid, born);
    }
    found.delete(pid);
    return [...found];
  };
}

// Once a sandboxed shell has had the project, any program in it may be an agent's.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { paths } from './paths.ts';

const shellMark = `${paths.state}/opened-to-agents`;

export function markOpenedToAgents(root: string): void {
  mkdirSync(join(root, paths.state), { recursive: true });
  writeFileSync(join(root, shellMark), '');
}

export const wasOpenedToAgents = (root: string): boolean => existsSync(join(root, shellMark));

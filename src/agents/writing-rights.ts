import { relative } from 'node:path';
import { readingTools } from '../claude/agent-file.ts';
import { inheritedDenyRules } from '../claude/deny-rules.ts';
import type { Launch } from '../claude/launch-arguments.ts';

/** What an agent reads can end up in a published draft. */
const unreadable = [
  '.env',
  '.env.*',
  '*.env',
  '.envrc',
  '.dev.vars',
  '*.pem',
  '*.key',
  '*.p12',
  '*.pfx',
  'id_rsa*',
  'id_ecdsa*',
  'id_ed25519*',
  '.ssh/**',
  '.aws/**',
  '.npmrc',
  '.netrc',
  '.git-credentials',
  '*credentials.json',
  '.git/**',
  '.mcp.json',
  '.claude.json',
  '.claude/settings*.json',
  '.moai/state/**',
];

/** The rights of an agent that works on text: it reads the project but for its secrets, and writes in one folder. */
export function writingRights(
  root: string,
  folder: string,
  env: NodeJS.ProcessEnv,
): Pick<Launch, 'cwd' | 'tools' | 'settings'> {
  const permissions = {
    // Relative, since an absolute rule grants nothing under a path with brackets in it.
    allow: [`Edit(./${relative(root, folder)}/**)`],
    deny: [...unreadable.map(pattern => `Read(**/${pattern})`), ...inheritedDenyRules(root, env)],
  };
  return { cwd: root, tools: [...readingTools, 'Edit', 'Write'], settings: { permissions } };
}

// A project that exists only in memory: the guard judges strings, and nothing here is ever run.
import { dirname, join } from 'node:path';
import type { GuardContext, Ruling } from '../../src/policy/call.ts';
import { guard } from '../../src/policy/guard.ts';

export const home = '/home/user';
export const root = `${home}/app`;
export const workspace = `${root}/.moai/work/7`;

const inProject = `rubrics/blog.md rubrics/facts.md .claude/agents/critic.md .claude/settings.json .mcp.json
  .claude/skills/fix-draft/SKILL.md .moai/config/pipeline.yaml .moai/state/moai.db .moai/work/7/.git/HEAD
  .moai/work/7/rubrics/blog.md .git/HEAD .env .env.example README.md package.json a.ts b.ts src/a.ts src/b.ts
  docs/style.md docs/guide.md drafts/a.md published/a.md dist/a.js build/a.o web/package.json certs/server.key
  node_modules shortcut notes.txt inner outside`;
const files = [
  ...inProject.split(/\s+/).map(name => `${root}/${name}`),
  `${home}/.ssh/id_rsa`,
  `${home}/other/notes.txt`,
  '/tmp/kit/rubrics/blog.md',
  '/tmp/site/index.html',
  '/etc/hosts',
];
const links = new Map([
  [`${root}/shortcut`, `${root}/rubrics`],
  [`${root}/notes.txt`, `${root}/.env`],
  [`${root}/inner`, `${root}/.claude/skills`],
  [`${root}/outside`, `${home}/other`],
  [`${root}/node_modules`, `${home}/other`],
]);

const realPath = (path: string) =>
  path.split('/').reduce((folder, name) => links.get(join(folder, name)) ?? join(folder, name), '/');

const folders = new Map<string, Set<string>>();
for (const file of files) {
  for (let path = file; path !== '/'; path = dirname(path))
    folders.set(
      dirname(path),
      (folders.get(dirname(path)) ?? new Set<string>()).add(path.split('/').at(-1) ?? ''),
    );
}

export const world = (changes: Partial<GuardContext> = {}): GuardContext => ({
  root,
  home,
  constitution: [`${root}/docs/style.md`],
  destinations: [`${root}/published`],
  deny: [],
  ask: [],
  realPath,
  entries: folder => [...(folders.get(realPath(folder)) ?? [])],
  hasBranch: (folder, name) => folder.startsWith(root) && ['main', 'docs', 'published'].includes(name),
  ...changes,
});

export const bash = (command: string, cwd = root) => ({ tool: 'Bash', input: { command }, cwd });

export const judge = (command: string, changes?: Partial<GuardContext>): Ruling =>
  guard(bash(command, changes?.workspace), world(changes));

export const ruleOf = (ruling: Ruling) => (ruling.decision === 'none' ? undefined : ruling.rule);

/** One command a line; `⏎` is a line break inside a command. */
export const lines = (text: string): string[] =>
  text
    .trim()
    .split('\n')
    .filter(Boolean)
    .map(line => line.replaceAll('⏎', '\n').replaceAll('§', '$').replaceAll('´', '`'));

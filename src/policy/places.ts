import { dirname } from 'node:path';
import type { GuardContext } from './call.ts';
import { isWithin } from './locate.ts';
import type { Touch } from './trace.ts';

const skills = ['write-blog', 'write-post', 'fix-draft', 'plan-spec', 'run-spec', 'sync-spec'];
const claudeFiles = ['.claude/agents', '.claude/settings.json', '.claude/settings.local.json'];
const tempFolders = ['/tmp', '/var/tmp', '/private/tmp', '/var/folders', '/private/var/folders', '/dev/shm'];

/** The project, and the agent's own copy of it. */
export const checkouts = ({ root, workspace }: GuardContext): string[] =>
  workspace ? [root, workspace] : [root];

export const under = (folders: readonly string[], names: readonly string[]): string[] =>
  folders.flatMap(folder => names.map(name => `${folder}/${name}`));

export function constitutionOf(context: GuardContext): string[] {
  const { root, home, constitution } = context;
  const always = [
    'rubrics',
    '.moai/config',
    '.mcp.json',
    ...claudeFiles,
    ...under(['.claude/skills'], skills),
  ];
  const own = constitution
    .filter(path => path.startsWith(`${root}/`))
    .map(path => path.slice(root.length + 1));
  return [
    ...under(checkouts(context), [...always, ...own]),
    ...under([home], [...claudeFiles, '.claude.json']),
    '/etc/claude-code',
    '/Library/Application Support/ClaudeCode',
    ...constitution,
  ];
}

export const stateOf = (context: GuardContext): string[] => [
  ...under(checkouts(context), ['.moai/state']),
  `${context.home}/.moai`,
];

const foldersDownTo = (path: string): string[] =>
  path === dirname(path) ? [path] : [...foldersDownTo(dirname(path)), path];

/** A test of whether a touch lands in one of these places, in any letter case, or takes one along with it. */
export function reaches(places: readonly string[], context: GuardContext): (touch: Touch) => boolean {
  const spellings = places.flatMap(place => [place, context.realPath(place)]);
  const guarded = new Set(spellings.map(place => place.toLowerCase()));
  const holders = new Set([...guarded].flatMap(place => foldersDownTo(place)));
  // Only the names on the way to a guarded place are looked up, so most paths take a step or two past the project.
  const lands = (path: string, deep: boolean | undefined) => {
    const folded = path.toLowerCase();
    for (let end = folded.indexOf('/', 1); end > 0; end = folded.indexOf('/', end + 1)) {
      const folder = folded.slice(0, end);
      if (guarded.has(folder)) return true;
      if (!holders.has(folder)) break;
    }
    return guarded.has(folded) || guarded.has('/') || (deep === true && holders.has(folded));
  };
  return ({ path, real, deep }) => lands(path, deep) || (real !== path && lands(real, deep));
}

/** Inside a temp folder, and no part of a project or a home that happens to be there. */
export function isTemporary(path: string, { root, home }: GuardContext): boolean {
  const overlaps = (folder: string) => isWithin(folder, path) || isWithin(path, folder);
  return tempFolders.some(temp => path.startsWith(`${temp}/`)) && !overlaps(root) && !overlaps(home);
}

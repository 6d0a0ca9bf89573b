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

/** A test of whether a touch lands in one of these places, in any letter case, or takes one along with it. */
export function reaches(places: readonly string[], context: GuardContext): (touch: Touch) => boolean {
  const folded = places.flatMap(place => [place, context.realPath(place)]).map(place => place.toLowerCase());
  return ({ path, real, deep }) =>
    [path.toLowerCase(), real.toLowerCase()].some(each =>
      folded.some(place => isWithin(place, each) || (deep && isWithin(each, place))),
    );
}

/** Inside a temp folder, and no part of a project or a home that happens to be there. */
export function isTemporary(path: string, { root, home }: GuardContext): boolean {
  const overlaps = (folder: string) => isWithin(folder, path) || isWithin(path, folder);
  return tempFolders.some(temp => path.startsWith(`${temp}/`)) && !overlaps(root) && !overlaps(home);
}

import { resolve } from 'node:path';
import type { GuardContext } from '../call.ts';
import { isWithin } from '../locate.ts';
import type { Touch } from '../trace.ts';
import { fitsSequence, globTest } from '../wildcard.ts';

const segmentsOf = (path: string) => path.split('/').filter(Boolean);

/** The folder that a pattern starts from, and the pattern from there. */
function anchor(content: string, base: string, { root, home }: GuardContext, anyDepth: boolean) {
  if (content.startsWith('//')) return { folder: '/', pattern: content };
  if (content.startsWith('/')) return { folder: base, pattern: content };
  if (/^~(\/|$)/.test(content)) return { folder: home, pattern: content.slice(1) };
  const [, steps = '', rest = ''] = /^((?:\.\.?\/)*)(.*)$/s.exec(content) ?? [];
  const floats = !steps.includes('..') && (anyDepth || !/\/./.test(content));
  return { folder: resolve(root, steps), pattern: floats ? `**/${rest}` : rest };
}

/** A test of paths below a folder. As in gitignore, a pattern that fits a folder covers all that is in it. */
function pathTest(pattern: string): (folder: string, path: string) => boolean {
  const tokens = [...segmentsOf(pattern.replace(/\/\*\*$/, '/*')), '**'];
  const tests = new Map(tokens.map(token => [token, globTest(token)]));
  const fitsName = (token: string, name: string) => tests.get(token)?.(name) === true;
  return (folder, path) =>
    isWithin(folder, path) && fitsSequence(tokens, segmentsOf(path.slice(folder.length)), '**', fitsName);
}

/** For a deny or ask rule: any spelling of the path counts, in the project or in the agent's copy of it. */
export function pathRuleStops(
  content: string,
  base: string,
  context: GuardContext,
): (touch: Touch) => boolean {
  const start = anchor(content, base, context, true);
  const pattern = start.pattern.toLowerCase();
  const { root, workspace } = context;
  const folders = [start.folder, ...(workspace && start.folder === root ? [workspace] : [])].map(each =>
    each.toLowerCase(),
  );
  // The folders before the first wildcard. Changing all that is above them changes what the rule covers.
  const fixed = pattern.replace(/^\*\*\//, '').replace(/[^/]*[*?[].*/s, '');
  const fixedPlaces = fixed === '' ? [] : folders.map(folder => resolve(folder, `./${fixed}`));
  const fitsBelow = pathTest(pattern);
  const fits = (path: string) => folders.some(folder => fitsBelow(folder, path));
  const stops = (path: string, { kind, deep }: Touch) => {
    if (fits(path)) return true;
    if (!deep) return false;
    const isCoveredFolder = pattern.endsWith('/**') && fits(`${path}/any`);
    return isCoveredFolder || (kind !== 'read' && fixedPlaces.some(place => isWithin(path, place)));
  };
  return touch =>
    stops(touch.path.toLowerCase(), touch) ||
    (touch.real !== touch.path && stops(touch.real.toLowerCase(), touch));
}

/** For an allow rule: only where the path really leads counts, letter for letter. */
export function pathRuleAllows(content: string, real: string, context: GuardContext): boolean {
  const { folder, pattern } = anchor(content, context.root, context, false);
  return pathTest(pattern)(folder, real);
}

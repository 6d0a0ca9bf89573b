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

const fitsSegments = (pattern: readonly string[], segments: readonly string[]) =>
  fitsSequence(pattern, segments, '**', (token, name) => globTest(token)(name));

/** As in gitignore, a pattern that fits a folder covers all that is in it. */
function fitsPath(folder: string, pattern: string, path: string): boolean {
  const tokens = segmentsOf(pattern.replace(/\/\*\*$/, '/*'));
  return isWithin(folder, path) && fitsSegments([...tokens, '**'], segmentsOf(path.slice(folder.length)));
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
  const fixed = pattern.replace(/^\*\*\//, '').replace(/[^/]*[*?[].*/s, '');
  return ({ kind, path, real, deep }) =>
    [path.toLowerCase(), real.toLowerCase()].some(each =>
      folders.some(
        folder =>
          fitsPath(folder, pattern, each) ||
          (deep && pattern.endsWith('/**') && fitsPath(folder, pattern, `${each}/any`)) ||
          (deep && kind !== 'read' && fixed !== '' && isWithin(each, resolve(folder, `./${fixed}`))),
      ),
    );
}

/** For an allow rule: only where the path really leads counts, letter for letter. */
export function pathRuleAllows(content: string, real: string, context: GuardContext): boolean {
  const { folder, pattern } = anchor(content, context.root, context, false);
  return fitsPath(folder, pattern, real);
}

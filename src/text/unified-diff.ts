import { structuredPatch } from 'diff';
import { wholeLines } from './line-ends.ts';

/** The search takes the square of this. Texts that differ by more are shown as replaced outright. */
const maxEditLength = 2000;

const marked = (mark: string, text: string) => wholeLines(text).map(line => mark + line.replace('\n', ''));

function hunksOf(before: string, after: string) {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength });
  if (patch) return patch.hunks;
  const [removed, added] = [marked('-', before), marked('+', after)];
  return [
    {
      oldStart: 1,
      oldLines: removed.length,
      newStart: 1,
      newLines: added.length,
      lines: [...removed, ...added],
    },
  ];
}

/** The hunks of a unified diff, without the two lines that name the file. */
export const unifiedDiff = (before: string, after: string): string =>
  hunksOf(before, after)
    .flatMap(hunk => [
      `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
      ...hunk.lines,
    ])
    .join('\n');

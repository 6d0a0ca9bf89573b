import * as operator from '../../operator/check.ts';
import { plural } from '../../text/plural.ts';
import { warnOfFaults } from '../file-faults.ts';
import { findingLine } from '../lines.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

export const check = (files: string[], flags: Flags & { readonly type?: string }) =>
  withProject(async project => {
    // For a few files, loading node:v8 would cost more than it saves.
    const restoreHeap =
      files.length > 10 ? (await import('../../system/small-heap.ts')).keepHeapSmall() : undefined;
    const results = await operator.check(project, files, flags.type).finally(restoreHeap);
    const checked = results.filter(result => result.value);
    const lines = results.flatMap(({ file, value = [] }) =>
      value.map(({ line, ...finding }) => `${file}${line ? `:${line}` : ''}: ${findingLine(finding)}`),
    );
    report(
      flags,
      results.map(({ file, value = [], error }) => ({ file, findings: value, error: error?.message })),
      () => [
        ...lines,
        checked.length > 0 && `${plural(lines.length, 'finding')} in ${plural(checked.length, 'file')}.`,
      ],
    );
    process.exitCode = warnOfFaults(results) || (lines.length > 0 ? 1 : 0);
  });

// What a SPEC's run has left: what failed, what was refused, and the diff.
import type { Exhibit } from '../../pipeline/ask.ts';
import type { SpecRun } from '../../pipeline/spec-run.ts';
import { blank, type Paragraph, say } from '../draw/document.ts';
import { exhibitView } from './exhibit.ts';
import { cautionsOf, labelled } from './request.ts';

export interface Diff {
  readonly exhibits: readonly Exhibit[];
  /** Why it cannot be read. */
  readonly fault?: string;
}

export const runCautions = ({ failures, withheld }: SpecRun): Paragraph[] =>
  cautionsOf({
    cautions: [
      ...failures.map(({ command }) => `It failed: ${command}`),
      ...withheld.map(path => `A merge leaves out its change to ${path}`),
    ],
  });

const plain = (heading: string, text: string): Exhibit => ({ heading, format: 'text', text });

export function resultView(run: SpecRun, diff?: Diff): Paragraph[] {
  const exhibits = [
    ...run.failures.map(({ command, output }) => plain(`Output of ${command}`, output)),
    ...(run.refused.length > 0 ? [plain('Calls that were refused', run.refused.join('\n'))] : []),
    ...(diff?.exhibits ?? []),
  ];
  return [
    labelled('Branch: ', run.branch),
    ...runCautions(run),
    ...(diff?.fault ? [say(diff.fault, 'bad')] : []),
    ...exhibits.flatMap(exhibit => [blank, ...exhibitView(exhibit)]),
  ];
}

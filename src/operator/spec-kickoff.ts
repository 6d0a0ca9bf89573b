// What a person reads before a Kickoff Approval, beside the plan itself.
import type { Exhibit } from '../pipeline/ask.ts';
import type { LogKind } from '../pipeline/log-entry.ts';
import type { KickoffTerms } from '../pipeline/spec.ts';
import type { ItemDetail } from './show.ts';

export const kickoffEffect =
  'An agent builds this plan on a branch of its own, and its commands run without asking again.';

const listed = (what: string, commands: readonly string[], none: string): string[] =>
  commands.length === 0
    ? [`${what}: ${none}`]
    : [
        `${what}:`,
        ...commands.flatMap(command =>
          command
            .trimEnd()
            .split('\n')
            .map((line, at) => `  ${at ? ' ' : '$'} ${line}`),
        ),
      ];

const audited: readonly LogKind[] = ['passed', 'failed', 'overridden', 'rejected'];

export function kickoffExhibits(
  { timeline }: Pick<ItemDetail, 'timeline'>,
  { commands }: KickoffTerms,
): Exhibit[] {
  const run = [
    ...listed('Setup', commands.setup, 'none'),
    ...listed("The project's checks", commands.checks, 'none are configured'),
    ...listed('Acceptance checks', commands.acceptance, 'no criterion has a "check:" line'),
  ];
  const audit = timeline
    .filter(({ kind }) => audited.includes(kind))
    .flatMap(({ version, actor, text, findings = [] }) => [
      `Version ${version}, ${actor}: ${text}`,
      ...findings.map(({ item, message }) => `  [${item}] ${message}`),
    ]);
  return [
    { heading: 'Audit', format: 'text', text: audit.join('\n') },
    { heading: 'Commands that will be run', format: 'text', text: run.join('\n') },
  ];
}

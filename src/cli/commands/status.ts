import { doingOf, type Runner, readNotices, readStatus, type Status } from '../../operator/status.ts';
import { dollars } from '../../text/dollars.ts';
import { harmlessLine } from '../../text/harmless.ts';
import { localTime } from '../../text/local-time.ts';
import { plural } from '../../text/plural.ts';
import { findingLine, stageCounts } from '../lines.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

const noticesShown = 5;

function runnerLine(runner: Runner): string {
  const { pid, host, tier, state, work } = runner;
  const doing =
    state === 'working'
      ? doingOf(runner)
      : [state, work.length > 0 && doingOf(runner)].filter(Boolean).join(', ');
  return `          ${harmlessLine(`process ${pid} on ${host}, at ${tier}: ${doing}`)}`;
}

function statusLines(status: Status) {
  const { tier, inbox } = status;
  return [
    `Project   ${status.root}`,
    status.killed && `Killed    ${status.killed.reason}`,
    `Tier      ${tier.tier}`,
    ...[tier.reason, tier.warning].map(text => text && `          ${text}`),
    `Runner    ${status.runner}`,
    ...status.runners.map(runnerLine),
    ...status.pauses.map(
      ({ reason, until }) => `Paused    ${reason}${until ? ` Until ${localTime(until)}.` : ''}`,
    ),
    `Items     ${stageCounts(status.stages) || 'none yet. Run "moai submit FILE" or "moai spec new REQUEST".'}`,
    `Inbox     ${inbox > 0 ? `${plural(inbox, 'request')}. Run "moai inbox".` : 'empty'}`,
    `Today     ${dollars(status.spentTodayUsd)}`,
  ];
}

export const status = (flags: Flags) =>
  withProject(async project => {
    const status = await readStatus(project);
    const notices = await readNotices(project, noticesShown);
    const more = status.stages.quarantined + status.stages.held - notices.length;
    report(flags, { ...status, notices }, () => [
      ...statusLines(status),
      ...notices.flatMap(({ item, title, kind, text, findings = [] }) => [
        '',
        harmlessLine(`Item ${item}, "${title}", is ${kind}. ${text}`),
        ...findings.slice(0, noticesShown).map(finding => `  ${findingLine(finding)}`),
        findings.length > noticesShown && `  All ${findings.length} findings: moai show ${item}`,
      ]),
      more > 0 && `\n${more} more set aside. Run "moai list --stage quarantined", or --stage held.`,
    ]);
  });

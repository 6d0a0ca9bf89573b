import { inConsole } from '../../operator/next-steps.ts';
import { doingOf, type Runner } from '../../operator/status.ts';
import { age } from '../../text/age.ts';
import { blank, type Document, isNarrow, say } from '../draw/document.ts';
import { cell, span } from '../draw/line.ts';
import type { Data } from '../state.ts';

const columns = (id: string, pid: string, since: string) =>
  [cell(id, 8), cell(pid, 7), cell(since, 4)].map(({ text }) => text).join('');

const runnerColumns = (machine: string, tier: string, state: string) =>
  [cell(machine, 16), cell(tier, 16), cell(state, 7)].map(({ text }) => text).join('');

function runnersView({ status: { runners, pauses } }: Data, width: number): Document {
  if (runners.length === 0) return [];
  const pauseOf = ({ host }: Runner) =>
    inConsole(pauses.find(({ machine }) => machine === host)?.reason ?? '');
  const workOf = (runner: Runner) =>
    runner.work.length > 0 ? span(doingOf(runner), 'accent') : span(pauseOf(runner), 'attention');
  if (isNarrow(width)) {
    return runners.map(runner => ({
      line: [span(`Runner on ${runner.host}, at ${runner.tier}: ${runner.state} `), workOf(runner)],
    }));
  }
  return [
    say(`${runnerColumns('RUNNER ON', 'TIER', 'STATE')}DOING`, 'faint'),
    ...runners.map(runner => ({
      lead: span(runnerColumns(runner.host, runner.tier, runner.state)),
      line: [workOf(runner)],
    })),
  ];
}

function claudeSessions({ sessions, project, status }: Data): Document {
  if (sessions.length === 0)
    return [blank, say('No session is open. Run "moai claude" in another terminal to start one.')];
  return [
    ...(status.runners.length > 0 ? [blank] : []),
    say(`${columns('SESSION', 'PID', 'AGE')}DOING`, 'faint'),
    ...sessions.map(({ id, pid, host, since, doing }) => ({
      lead: span(columns(id.slice(0, 8), String(pid), age(project.now() - since))),
      line: [
        ...(project.store.machine ? [span(`@${host} `, 'faint')] : []),
        doing ? span(doing, 'accent') : span('idle', 'faint'),
      ],
    })),
  ];
}

export const sessionsView = (data: Data, width: number): Document => [
  ...runnersView(data, width),
  ...claudeSessions(data),
];

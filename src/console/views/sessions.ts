import { age } from '../../text/age.ts';
import { blank, type Document, say } from '../draw/document.ts';
import { cell, span } from '../draw/line.ts';
import type { Data } from '../state.ts';

const columns = (id: string, pid: string, since: string) =>
  [cell(id, 8), cell(pid, 7), cell(since, 4)].map(({ text }) => text).join('');

export function sessionsView({ sessions, project }: Data): Document {
  if (sessions.length === 0)
    return [blank, say('No session is open. Run "moai claude" in another terminal to start one.')];
  return [
    say(`${columns('SESSION', 'PID', 'AGE')}DOING`, 'faint'),
    ...sessions.map(({ id, pid, since, doing }) => ({
      lead: span(columns(id.slice(0, 8), String(pid), age(project.now() - since))),
      line: [doing ? span(doing, 'accent') : span('idle', 'faint')],
    })),
  ];
}

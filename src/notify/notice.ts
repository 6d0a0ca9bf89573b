import type { Finding } from '../pipeline/finding.ts';
import { harmlessLine } from '../text/harmless.ts';

/** Something that needs the operator. */
export interface Notice {
  readonly kind: 'quarantined' | 'held' | 'request' | 'paused';
  readonly at: number;
  readonly text: string;
  readonly item?: number;
  readonly title?: string;
  readonly request?: string;
  readonly findings: readonly Finding[];
}

/** What goes out as one message. */
export interface Bulletin {
  readonly project: string;
  readonly notices: readonly Notice[];
}

/** How a service takes text that it must show and never obey. */
export interface Service {
  /** The most that `size` may give for a message. */
  readonly limit: number;
  readonly size: (text: string) => number;
  readonly escape: (line: string) => string;
  readonly request: (text: string) => { readonly headers: Record<string, string>; readonly body: string };
}

export const asJson = (payload: object) => ({
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(payload),
});

const longestLine = 300;
const endKept = 100;
const roomForCount = 80;

/** The end of a message says what to do, so it is the middle that goes. */
function shortened(text: string): string {
  const characters = [...harmlessLine(text)];
  return characters.length > longestLine
    ? `${characters.slice(0, longestLine - endKept).join('')}…${characters.slice(-endKept).join('')}`
    : characters.join('');
}

function linesOf({ kind, text, item, title, request, findings }: Notice): string[] {
  const subject = item === undefined ? '' : `Item ${item}, "${title}"`;
  const heads = {
    quarantined: `${subject}, is quarantined.`,
    held: `${subject}, is held.`,
    request: subject && `${subject}:`,
    paused: 'Paused:',
  };
  const id = request ?? item;
  return [
    `${heads[kind]} ${text}`.trim(),
    ...findings.map(({ item, message, quote }) => `  [${item}] ${message}${quote ? ` "${quote}"` : ''}`),
    ...(id === undefined ? [] : [`  moai show ${id}`]),
  ];
}

/** As much as the service takes, in whole lines, and then a count of the rest. */
export function textFor({ project, notices }: Bulletin, service: Service): string {
  const lines = [`moai: ${project}`, ...notices.flatMap(linesOf)];
  const kept: string[] = [];
  let room = service.limit - roomForCount;
  for (const line of lines) {
    const shown = service.escape(shortened(line));
    room -= service.size(shown) + 1;
    if (room < 0) break;
    kept.push(shown);
  }
  const rest = lines.length - kept.length;
  return [...kept, ...(rest > 0 ? [`And more: ${notices.length} in all. Run "moai status".`] : [])].join(
    '\n',
  );
}

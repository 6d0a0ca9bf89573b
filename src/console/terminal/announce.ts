import { harmlessLine } from '../../text/harmless.ts';
import type { Session } from '../session.ts';
import type { Screen } from './screen.ts';

/** Keeps the terminal's title on what waits, and rings its bell for each new request. */
export function announceRequests(session: Session, screen: Screen): void {
  let heard: number | undefined;
  function look() {
    const { data } = session.shown();
    if (!data) return;
    const { inbox, project } = data.status;
    const isNew = heard !== undefined && data.lastAsked > heard;
    heard = data.lastAsked;
    screen.announce(harmlessLine(`${inbox > 0 ? `(${inbox}) ` : ''}moai: ${project}`), isNew && inbox > 0);
  }
  session.subscribe(look);
  look();
}

// What has lately been sent to each account, branch or folder. It is written with the intent, so all runners keep one pace.
import { isMisdated } from '../text/local-time.ts';
import { combine, unchanged } from './commits.ts';
import { keys } from './keys.ts';
import type { Commit, Store } from './store.ts';

export interface Channel {
  /** By intent key, oldest first. A send counts unless it is known not to have arrived. */
  readonly sent: readonly { readonly key: string; readonly at: number }[];
  /** The service's own time to try again. */
  readonly notBefore?: number;
}

/** More than any calendar day. */
const keptMs = 2 * 86_400_000;

/** The channel without the send that has this key, and the commits that count that send or leave it out. */
export async function readChannel(store: Store, name: string, key = '') {
  const read = await store.get<Channel>(keys.channel(name));
  const channel = { ...read?.value, sent: read?.value.sent.filter(each => each.key !== key) ?? [] };
  // A send that a wrong clock dated next year must not close the channel until then.
  const sentBy = (now: number) => channel.sent.filter(each => !isMisdated(each.at, now));
  const writing = (next: Channel): Commit =>
    combine(unchanged(keys.channel(name), read), { writes: { [keys.channel(name)]: next } });
  return {
    timesBy: (now: number) => sentBy(now).map(each => each.at),
    notBefore: channel.notBefore ?? 0,
    counting: (at: number) => {
      // The last stays whatever its age, for a gap of several days after this one is taken back.
      const kept = sentBy(at).filter((each, _, all) => each.at > at - keptMs || each === all.at(-1));
      return writing({ sent: [...kept, { key, at }] });
    },
    uncounting: (notBefore = channel.notBefore) => writing({ ...channel, notBefore }),
  };
}

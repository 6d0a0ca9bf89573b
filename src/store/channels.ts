// What has lately been sent to each account, branch or folder. It is written with the intent, so all runners keep one pace.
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
  const writing = (next: Channel): Commit =>
    combine(unchanged(keys.channel(name), read), { writes: { [keys.channel(name)]: next } });
  return {
    times: channel.sent.map(each => each.at),
    notBefore: channel.notBefore ?? 0,
    counting: (at: number) => {
      // The last stays whatever its age, for a gap of several days after this one is taken back.
      const kept = channel.sent.filter(each => each.at > at - keptMs || each === channel.sent.at(-1));
      return writing({ sent: [...kept, { key, at }] });
    },
    uncounting: (notBefore = channel.notBefore) => writing({ ...channel, notBefore }),
  };
}

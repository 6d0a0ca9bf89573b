import { basename } from 'node:path';
import { pipeTo } from '../notify/command.ts';
import type { Undelivered } from '../notify/delivery.ts';
import type { Bulletin } from '../notify/notice.ts';
import { addressFault, postTo } from '../notify/webhook.ts';
import type { Channel } from '../project/config/notice-channel.ts';
import type { Config } from '../project/config.ts';
import { filesNamedBy } from '../project/constitution-files.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { requireAccepted, Unaccepted } from '../steps/constitution/if-accepted.ts';
import { readAccepted } from '../store/constitution.ts';
import { shelves } from '../store/keys.ts';
import { hashOf } from '../text/hash.ts';
import { entriesAfter, gatherNotices } from './gather-notices.ts';

/** A channel's place in the log. */
interface Cursor {
  readonly after: number;
  readonly pauses: readonly string[];
  /** Nothing is sent before this. */
  readonly quietUntil: number;
  readonly failures: number;
}

const gatherMs = 2000;
const gapMs = 60_000;
const longestRetryMs = 60 * gapMs;

const keyOf = (channel: Channel) => shelves.notices + hashOf(channel).slice(0, 16);

const fault = (project: Project, { to }: Channel, why: string) =>
  ({ ...stampOf(project), kind: 'error', text: `No notice can be sent to ${to}: ${why}` }) as const;

async function deliver(
  project: Project,
  channel: Channel,
  bulletin: Bulletin,
  timeoutMs: number,
): Promise<Undelivered | undefined> {
  const { root, env, store } = project;
  if (channel.to !== 'command') return postTo(channel, bulletin, { root, env, timeoutMs });
  try {
    requireAccepted(root, await readAccepted(store), filesNamedBy(root, channel.run));
  } catch (error) {
    if (error instanceof Unaccepted) return { why: error.message, retry: true };
    throw error;
  }
  return pipeTo(channel.run, bulletin, { root, env, timeoutMs });
}

/** The cursor moves before the send, so that no other runner, and no restart, sends the same notices. */
async function sendDue(project: Project, channel: Channel, isLast: boolean, timeoutMs: number) {
  const { root, store, now } = project;
  const key = keyOf(channel);
  const read = await store.get<Cursor>(key);
  if (!read) return;
  const { after, quietUntil, failures } = read.value;
  // A longer wait than any that is ever set comes of a clock that was wrong.
  const isQuiet = now() < quietUntil && quietUntil - now() <= 2 * longestRetryMs;
  if (isQuiet && (!isLast || failures > 0)) return;
  const entries = await entriesAfter(store, after);
  const [first] = entries;
  if (!first || (!isLast && Math.abs(now() - first.at) < gatherMs)) return;
  const { notices, pauses } = await gatherNotices(store, entries, read.value.pauses);
  const moved = {
    after: entries.at(-1)?.seq ?? after,
    pauses,
    quietUntil: notices.length > 0 ? now() + gapMs : quietUntil,
    failures: 0,
  };
  const claim = await store.commit({ expect: { [key]: read.version }, writes: { [key]: moved } });
  if (claim === undefined || notices.length === 0) return;

  const failure = await deliver(project, channel, { project: basename(root), notices }, timeoutMs);
  if (!failure) return;
  const wait = Math.min(longestRetryMs, gapMs * 2 ** failures);
  const back = { ...read.value, quietUntil: now() + wait, failures: failures + 1 };
  const isPutBack =
    failure.retry && (await store.commit({ expect: { [key]: claim }, writes: { [key]: back } }));
  const next = isPutBack ? 'It is tried again later.' : 'These notices are not sent again.';
  await store.commit({ events: [fault(project, channel, `${failure.why} ${next}`)] });
}

/** Sends notices beside the runner's work, which never waits for them. `onFault` hears of a broken store. */
export async function openNotices(project: Project, onFault: (fault: unknown) => void, timeoutMs = 10_000) {
  const { store, env, now } = project;
  const latest = async () => (await store.events({ reverse: true, limit: 1 }))[0]?.seq ?? 0;
  const atStart = await latest();
  const sending = new Map<string, Promise<unknown>>();
  let known: Config | undefined;
  let usable: Channel[] = [];
  let lookedAt = -Infinity;

  /** A new channel begins at the present, and one that is gone loses its place. */
  async function adopt(config: Config) {
    const start: Cursor = { after: known ? await latest() : atStart, pauses: [], quietUntil: 0, failures: 0 };
    known = config;
    usable = [];
    const wanted = new Map(config.notify.map(channel => [keyOf(channel), channel]));
    for (const { key } of await store.list({ prefix: shelves.notices, limit: 1000 }))
      if (!wanted.has(key)) await store.commit({ writes: { [key]: undefined } });
    for (const [key, channel] of wanted) {
      await store.commit({ expect: { [key]: 0 }, writes: { [key]: start } });
      const why = channel.to !== 'command' && addressFault(channel, env);
      if (why) await store.commit({ events: [fault(project, channel, why)] });
      else usable.push(channel);
    }
  }

  function sendAll(isLast: boolean) {
    for (const channel of usable) {
      const key = keyOf(channel);
      if (sending.has(key)) continue;
      const sent = sendDue(project, channel, isLast, timeoutMs).catch(onFault);
      sending.set(
        key,
        sent.finally(() => sending.delete(key)),
      );
    }
  }

  return {
    tend: async (config: Config | undefined) => {
      if (config && config !== known) await adopt(config);
      if (Math.abs(now() - lookedAt) < gatherMs) return;
      lookedAt = now();
      sendAll(false);
    },
    /** Waits for what is on its way. With `flush`, what is still being gathered goes too. */
    close: async (flush: boolean) => {
      await Promise.all(sending.values());
      if (flush) sendAll(true);
      await Promise.all(sending.values());
    },
  };
}

// The console's state, and the one queue in which keys and the store's changes take their turns.
import { messageOf } from '../errors.ts';
import { type Lookout, openLookout } from '../operator/lookout.ts';
import { inConsole } from '../operator/next-steps.ts';
import { killSwitch, watchKillSwitch } from '../project/kill-switch.ts';
import type { Project } from '../project/open-project.ts';
import { beatEveryMs } from '../store/runners.ts';
import { type Area, start, stillReading } from './draw/document.ts';
import { keyHandler } from './input/handle-keys.ts';
import { keyParser } from './input/parse-keys.ts';
import { layoutOf } from './layout.ts';
import { type ConfigReader, loadProject, loadView } from './load.ts';
import { spinnerStepMs, workOn } from './rows.ts';
import { type Controls, type Place, type State, targetOf } from './state.ts';

export interface SessionOptions extends Pick<Controls, 'handOver' | 'quit'> {
  /** Tried again for as long as it throws. */
  readonly open: () => Project;
  readonly place: Place;
  readonly size: Area;
  readonly hint?: string;
}

export interface Session {
  /** The state that is on screen. */
  readonly shown: () => State;
  readonly subscribe: (listener: () => void) => () => void;
  readonly input: (chunk: string) => void;
  /** A change that no key made. */
  readonly update: (change: Partial<State>) => void;
  /** Call once the first frame is drawn: checks the configuration and starts to follow the store. */
  readonly follow: () => Promise<void>;
  /** Resolves once every key so far has had its effect. */
  readonly settled: () => Promise<void>;
  /** Stops following. The store stays open. */
  readonly stop: () => Promise<void>;
}

/** Ages move on, runners die and files are mended without a commit. */
const lookAgainMs = beatEveryMs + 500;
/** A flood of commits is read this often, which leaves time for keys. */
const gatherMs = 20;
/** Good news goes stale as the item moves on. A fault stays until the next key. */
export const newsMs = 10_000;

/** Whether the next key, if it was meant for the row that was selected, would now reach something else. */
function isDisplaced(before: State, after: State): boolean {
  const [was, is] = [targetOf(before), targetOf(after)];
  if (was.id === undefined) return false;
  return was.id !== is.id || (was.request !== undefined && was.request !== is.request);
}

/** A fault may be mended, and a long log read further, with nothing for the lookout to see. */
const isUnfinished = ({ data, sheet }: State): boolean =>
  !data || Boolean(data.subject?.fault ?? data.criteria?.fault) || (data.page === stillReading && !sheet);

function hasSpinner(state: State): boolean {
  const { data } = state;
  return Boolean(data && layoutOf(state).list && data.list.rows.some(row => workOn(data.status, row.item)));
}

export async function openSession({
  open,
  place,
  size,
  hint,
  handOver,
  quit,
}: SessionOptions): Promise<Session> {
  let state: State = { place, size, hint, now: 0, pane: 'pipeline', cursors: {}, scroll: start, marks: [] };
  let shown = state;
  let project: Project | undefined;
  let config: ConfigReader | undefined;
  let lookout: Lookout | undefined;
  let unwatchKill: (() => void) | undefined;
  let isLookQueued = false;
  let queue = Promise.resolve();
  let keysWaiting = 0;
  let stopped = false;
  let keyAt = 0;
  let lookedAt = -Infinity;
  const timers: Partial<Record<'gather' | 'look' | 'spin', NodeJS.Timeout>> = {};
  const listeners = new Set<() => void>();
  const now = () => project?.now() ?? Date.now();
  const set = (change: Partial<State>) => {
    state = { ...state, ...change };
  };

  function after(name: keyof typeof timers, ms: number, run: () => void) {
    clearTimeout(timers[name]);
    // Node 24 warns of a negative delay, across the screen.
    if (!stopped) timers[name] = setTimeout(run, Math.max(0, ms));
  }

  function enqueue(work: () => void | Promise<void>): Promise<void> {
    queue = queue.then(async () => {
      if (stopped) return;
      await work();
      if (state === shown) return;
      if (shown.sheet?.work !== state.sheet?.work) shown.sheet?.work?.abort();
      shown = state = { ...state, now: now() };
      for (const listener of listeners) listener();
      if (state.data?.page === stillReading && !state.sheet) after('gather', 0, look);
      if (hasSpinner(state)) after('spin', spinnerStepMs, () => enqueue(() => set({ now: now() })));
    });
    return queue;
  }

  async function read(what: 'all' | 'view') {
    if (what === 'all') set({ killed: killSwitch(place.root, place.env) });
    try {
      project ??= open();
      if (what === 'all' || !state.data) state = await loadProject(state, project, config);
      state = { ...(await loadView(state, config)), fault: undefined };
    } catch (fault) {
      // A prompt that was opened on the error screen stays.
      set({ fault, data: undefined, prompt: state.data ? undefined : state.prompt });
    }
  }

  /** Reads and draws only if something has changed. Looks that pile up, as behind an editor, are one. */
  function look(): Promise<void> {
    if (isLookQueued) return queue;
    isLookQueued = true;
    return enqueue(async () => {
      isLookQueued = false;
      const before = state;
      if ((await hasChanged()) || isUnfinished(state)) await read('all');
      lookedAt = performance.now();
      if (isDisplaced(before, state)) set({ displacedAt: now() });
      if (state.message?.tone === 'good' && now() - keyAt >= newsMs) set({ message: undefined });
      if (config) after('look', lookAgainMs, look);
    });
  }

  const lookSoon = () => after('gather', lookedAt + gatherMs - performance.now(), look);

  async function hasChanged(): Promise<boolean> {
    if (!config || !project) return true;
    lookout ??= openLookout(project, lookSoon);
    unwatchKill ??= watchKillSwitch(project.root, project.env, lookSoon);
    return lookout.hasChanged();
  }

  const parse = keyParser();
  const later: Controls['later'] = change => enqueue(() => set(change(state)));
  const handle = keyHandler({ state: () => state, shown: () => shown, set, later, handOver, quit }, now);

  function input(chunk: string) {
    const keys = parse(chunk);
    if (keys.length === 0) return;
    const arrival = { seen: shown, isAlone: keys.length === 1 && keysWaiting === 0 };
    keysWaiting++;
    enqueue(async () => {
      for (const step of handle(keys, arrival)) {
        const { pane, cursors, opened, sheet } = state;
        const hasActed = await step().catch(error => {
          set({ message: { text: inConsole(messageOf(error)), tone: 'bad' } });
          return true;
        });
        const isSameView =
          pane === state.pane &&
          cursors === state.cursors &&
          opened === state.opened &&
          sheet === state.sheet;
        if (hasActed || !isSameView) await read(hasActed ? 'all' : 'view');
      }
      keyAt = now();
      keysWaiting--;
    });
  }

  await look();
  return {
    shown: () => shown,
    subscribe: listener => {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    input,
    update: change =>
      enqueue(() => {
        set(change);
        return read('view');
      }),
    follow: async () => {
      config = await import('../operator/criteria.ts');
      await look();
    },
    settled: () => queue,
    stop: async () => {
      stopped = true;
      for (const timer of Object.values(timers)) clearTimeout(timer);
      await queue;
      state.sheet?.work?.abort();
      lookout?.stop();
      unwatchKill?.();
    },
  };
}

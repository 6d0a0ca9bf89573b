import { type Filter, type Listing, listInbox, listItems } from '../operator/lists.ts';
import { lastLogged, readLog } from '../operator/log.ts';
import type { Status } from '../operator/status.ts';
import type { LoggedEntry } from '../pipeline/log-entry.ts';
import { specType } from '../pipeline/spec.ts';
import type { Project } from '../project/open-project.ts';
import type { Document } from './draw/document.ts';
import type { Line } from './draw/line.ts';
import { eventTable, itemTable, type ListRow, quarantineTable, requestTable, type Table } from './rows.ts';
import { specTable } from './spec-board.ts';
import type { Data } from './state.ts';
import type { SectionName } from './views/sections.ts';
import { sessionsView } from './views/sessions.ts';
import { stageCounts } from './views/stage-counts.ts';
import { tierView } from './views/tier.ts';

export interface List extends Listing<ListRow> {
  /** There are rows beyond `total`, not yet counted. */
  readonly more?: boolean;
}

interface Window {
  readonly offset: number;
  readonly limit: number;
}

interface Tab {
  readonly title: string;
  /** For a header that has no room for every title. */
  readonly shortTitle?: string;
  /** How many things in it need a person. */
  readonly needs?: (status: Status) => number;
  /** How many things are going on in it. */
  readonly busy?: (data: Data) => number;
}

/** A pane that is one scrolling text, read again whenever the project changes. */
interface PagePane extends Tab {
  readonly view: (data: Data, width: number) => Document | Promise<Document>;
}

export interface ListPane extends Tab {
  readonly view?: undefined;
  /** What its rows are called. */
  readonly rowsAre: string;
  readonly headings: Table<never>['headings'];
  readonly read: (project: Project, filter: Filter, window: Window) => Promise<List>;
  readonly filters: readonly (keyof Filter)[];
  /** Stands in the list's rule, in as much of `room` as it likes. */
  readonly totals?: (status: Status, room: number) => Line;
  /** The cursor stays on the top row as rows arrive, until a person picks one. */
  readonly follows?: boolean;
  /** The part of the screen's height that the list may take when the detail is below it. */
  readonly share: number;
  readonly opensAt: SectionName;
  readonly empty: string;
}

const tabled = <T>(
  { headings, rowOf }: Table<T>,
  read: (project: Project, filter: Filter, window: Window) => Promise<Listing<T>>,
): Pick<ListPane, 'headings' | 'read'> => ({
  headings,
  read: async (...query) => {
    const listing = await read(...query);
    return { ...listing, rows: listing.rows.map(rowOf) };
  },
});

async function listEvents(project: Project, { text }: Filter, { offset, limit }: Window) {
  if (text?.trim()) {
    // Matches are not counted: a search reads one screen past the one in view.
    const most = offset + 2 * limit;
    const found: LoggedEntry[] = await readLog(project, { text, reverse: true, limit: most });
    return { rows: found.slice(offset, offset + limit), total: found.length, more: found.length === most };
  }
  const total = await lastLogged(project);
  return { rows: await readLog(project, { reverse: true, before: total - offset + 1, limit }), total };
}

export const paneNames = [
  'pipeline',
  'inbox',
  'quarantine',
  'activity',
  'sessions',
  'tier',
  'specs',
  'stats',
] as const;

export type PaneName = (typeof paneNames)[number];

export const panes: Readonly<Record<PaneName, ListPane | PagePane>> = {
  pipeline: {
    title: 'Pipeline',
    rowsAre: 'Items',
    ...tabled(itemTable, listItems),
    filters: ['text', 'stage', 'type'],
    totals: stageCounts,
    follows: true,
    share: 0.5,
    opensAt: 'draft',
    empty: 'No drafts yet. Press + to submit a file, or run "moai submit FILE".',
  },
  inbox: {
    title: 'Inbox',
    rowsAre: 'Requests',
    ...tabled(requestTable, listInbox),
    filters: ['text', 'type'],
    needs: status => status.inbox,
    share: 0.3,
    opensAt: 'summary',
    empty: 'Nothing waits for you. A draft, a plan or a command comes here when it needs your approval.',
  },
  quarantine: {
    title: 'Quarantine',
    rowsAre: 'Set aside',
    ...tabled(quarantineTable, (project, filter, window) =>
      listItems(project, { ...filter, stage: 'aside' }, window),
    ),
    filters: ['text', 'type'],
    needs: ({ stages }) => stages.quarantined + stages.held,
    share: 0.3,
    opensAt: 'draft',
    empty: 'Nothing is quarantined or held. A draft comes here when it cannot pass review.',
  },
  activity: {
    title: 'Activity',
    shortTitle: 'Log',
    rowsAre: 'Events',
    ...tabled(eventTable, listEvents),
    filters: ['text'],
    follows: true,
    share: 0.7,
    opensAt: 'timeline',
    empty: 'Nothing has happened yet. Press + to submit a file.',
  },
  sessions: { title: 'Sessions', view: sessionsView, busy: data => data.sessions.length },
  tier: { title: 'Tier', view: tierView },
  specs: {
    title: 'SPECs',
    rowsAre: 'SPECs',
    ...tabled(specTable, (project, filter, window) =>
      listItems(project, { ...filter, type: specType }, window),
    ),
    filters: ['text', 'stage'],
    busy: ({ status: { stages } }) => stages.planning + stages.running + stages.syncing,
    follows: true,
    share: 0.4,
    opensAt: 'summary',
    empty: 'No SPECs yet. Run "moai spec new REQUEST", or "moai spec add DIR".',
  },
  stats: {
    title: 'Stats',
    view: async (data, width) => (await import('./views/stats.ts')).statsView(data, width),
  },
};

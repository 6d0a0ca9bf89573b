// Reads what the next frame shows.
import { messageOf } from '../errors.ts';
import type { Criteria } from '../operator/criteria.ts';
import { compareVersions, inspect, inspectAsk, stillWaiting } from '../operator/inspect.ts';
import { readLog } from '../operator/log.ts';
import { storedStatus } from '../operator/status.ts';
import type { Item } from '../pipeline/item.ts';
import { nextStep } from '../pipeline/next-step.ts';
import type { Project } from '../project/open-project.ts';
import { readSessions } from '../store/sessions.ts';
import { start } from './draw/document.ts';
import { layoutOf } from './layout.ts';
import { loadList } from './load-list.ts';
import { panes } from './panes.ts';
import { cursorOf, type Data, type State, selectedRow, withCursor } from './state.ts';
import type { Diff } from './views/spec-result.ts';

/** Reading the configuration takes libraries that the first frame does not wait for. */
export type ConfigReader = typeof import('../operator/criteria.ts');

const noRows = { rows: [], total: 0 };

/** All that does not depend on where the cursor is. */
export async function loadProject(state: State, project: Project, config?: ConfigReader): Promise<State> {
  const types = config?.typeNames(project) ?? [];
  const [[asked], sessions, status] = await Promise.all([
    readLog(project, { kinds: ['asked'], reverse: true, limit: 1 }),
    readSessions(project.store, project.now()),
    storedStatus(project),
  ]);
  const read = { project, types, sessions, status, lastAsked: asked?.seq ?? 0 };
  const marks = state.marks.length > 0 ? await stillWaiting(project, state.marks) : state.marks;
  return { ...state, marks, data: { list: noRows, ...state.data, ...read } };
}

function criteriaFor({ request, type }: Item, data: Data, config?: ConfigReader): Criteria | undefined {
  if (request?.kind !== 'review') return undefined;
  if (data.criteria?.judge === request.judge && !data.criteria.fault) return data.criteria;
  return config?.readCriteria(data.project, type, request.judge);
}

async function comparisonFor({ opened }: State, item: Item, data: Data) {
  if (opened?.section !== 'changes') return undefined;
  const latest = item.versions.length;
  const pair = opened.pair ?? { from: Math.max(1, latest - 1), to: latest };
  const known = data.subject?.item.id === item.id ? data.comparison : undefined;
  return known?.from === pair.from && known.to === pair.to
    ? known
    : compareVersions(data.project, item, pair);
}

/** git is asked once for each turn of the item, and not while its agent is still committing. */
async function diffFor(item: Item, { project, subject, diff }: Data): Promise<Diff | undefined> {
  if (!item.spec?.run || item.request || nextStep[item.stage]) return undefined;
  if (diff && subject?.item.id === item.id && subject.item.turn === item.turn) return diff;
  const { specDiff } = await import('../operator/spec-result.ts');
  return specDiff(project, item.id).then(
    exhibits => ({ exhibits }),
    error => ({ exhibits: [], fault: `Its diff cannot be read. ${messageOf(error)}` }),
  );
}

async function withList(state: State, data: Data): Promise<State> {
  const pane = panes[state.pane];
  if (pane.view) {
    const page = await pane.view(data, state.size.width);
    return { ...state, data: { ...data, list: noRows, page } };
  }
  const height = layoutOf(state, Infinity).list?.height;
  if (height === undefined) return state;
  const { list, cursor } = await loadList(data.project, pane, cursorOf(state), height);
  return { ...state, ...withCursor(state, cursor), data: { ...data, list, page: undefined } };
}

/** The rows in view, and the item that is selected or opened. */
export async function loadView(before: State, config?: ConfigReader): Promise<State> {
  if (!before.data || before.sheet) return before;
  const state = await withList(before, before.data);
  const { data = before.data } = state;
  const { item: id, ask: askId } = state.opened ?? selectedRow(state) ?? {};
  const ask = askId === undefined ? undefined : await inspectAsk(data.project, askId, data.ask);
  const subject = id === undefined ? undefined : await inspect(data.project, id, data.subject);
  const item = subject?.fault === undefined ? subject?.item : undefined;
  const criteria = item && criteriaFor(item, data, config);
  const comparison = item && (await comparisonFor(state, item, data));
  const diff = item && (await diffFor(item, data));
  const [was, is] = [data.subject?.item, subject?.item];
  const isSameText = ask === data.ask && was?.id === is?.id && was?.versions.length === is?.versions.length;
  return {
    ...state,
    ...(isSameText ? {} : { scroll: start, landmark: undefined }),
    data: { ...data, subject, ask, criteria, comparison, diff },
  };
}

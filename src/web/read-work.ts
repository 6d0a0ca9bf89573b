import { type Listing, listInbox, listItems, type Window } from '../operator/lists.ts';
import { openLookout } from '../operator/lookout.ts';
import { onPage } from '../operator/next-steps.ts';
import { storedStatus } from '../operator/status.ts';
import type { Project } from '../project/open-project.ts';
import { age } from '../text/age.ts';
import { dollars } from '../text/dollars.ts';
import { harmlessLine } from '../text/harmless.ts';
import { type PageOf, pageSize, type Work } from './wire.ts';

export interface Pages {
  readonly items: number;
  readonly inbox: number;
}

async function pageOf<Row, Line>(
  page: number,
  list: (window: Window) => Promise<Listing<Row>>,
  lineOf: (row: Row) => Line,
): Promise<PageOf<Line>> {
  const { rows, total } = await list({ limit: pageSize, offset: (page - 1) * pageSize });
  const last = Math.max(1, Math.ceil(total / pageSize));
  return page > last ? pageOf(last, list, lineOf) : { rows: rows.map(lineOf), total, page };
}

async function readWork(project: Project, pages: Pages): Promise<Work> {
  const { runner, runners, pauses, tier, spentTodayUsd } = await storedStatus(project);
  const items = await pageOf(
    pages.items,
    window => listItems(project, {}, window),
    ({ id, title, stage, type, reason, findings }) => ({
      id,
      stage,
      type,
      title: harmlessLine(title),
      note: harmlessLine(reason ?? findings[0]?.message ?? ''),
    }),
  );
  const inbox = await pageOf(
    pages.inbox,
    window => listInbox(project, {}, window),
    ({ id, title, kind, at, cautions }) => ({
      id,
      kind,
      title: harmlessLine(title),
      waited: age(project.now() - at),
      note: harmlessLine(cautions.join(' ')),
    }),
  );
  const notices = [
    ...pauses.map(({ reason }) => `Paused: ${onPage(reason)}`),
    ...runners
      .filter(other => other.tier !== tier.tier)
      .map(other => `The runner in process ${other.pid} works at ${other.tier}.`),
  ];
  const doing = runner === 'none' ? 'No runner' : `Runner ${runner}`;
  return { summary: `${doing} · ${dollars(spentTodayUsd)} today`, notices, items, inbox };
}

export interface WorkReader {
  read(pages: Pages): Promise<Work>;
  stop(): void;
}

/** Every open page asks each second. The store is read again only when something has changed. */
export function workReader(project: Project): WorkReader {
  const lookout = openLookout(project);
  const known = new Map<string, Work>();
  let queue: Promise<unknown> = Promise.resolve();

  async function read(pages: Pages): Promise<Work> {
    if (await lookout.hasChanged()) known.clear();
    const key = `${pages.items} ${pages.inbox}`;
    const work = known.get(key) ?? (await readWork(project, pages));
    known.set(key, work);
    return work;
  }

  return {
    // One at a time, so that a slow read is never kept after a change that it missed.
    read(pages) {
      const work = queue.then(() => read(pages));
      queue = work.catch(() => {});
      return work;
    },
    stop: lookout.stop,
  };
}

import type { LoggedEntry } from '../pipeline/log-entry.ts';
import type { Project } from '../project/open-project.ts';
import type { EventPage } from '../store/store.ts';
import { wordsOf } from './lists.ts';

export type LogQuery = Omit<EventPage, 'containing'> & { readonly text?: string };

export const readLog = ({ store }: Project, { text, ...page }: LogQuery): Promise<LoggedEntry[]> =>
  store.events({ ...page, containing: wordsOf(text) });

export const lastLogged = async (project: Project): Promise<number> =>
  (await readLog(project, { limit: 1, reverse: true }))[0]?.seq ?? 0;

const pageSize = 500;

/** Hears each entry past `after`, once and in order. Stopping it first delivers what is still unheard. */
export function followLog(
  project: Project,
  query: Pick<LogQuery, 'item' | 'kinds'> & { readonly after: number },
  hear: (entry: LoggedEntry) => void,
  onFault: (error: unknown) => void,
): () => Promise<void> {
  let { after } = query;
  let reading = Promise.resolve();
  const readOn = async (): Promise<void> => {
    const page = await readLog(project, { ...query, after, limit: pageSize });
    for (const entry of page) {
      after = entry.seq;
      hear(entry);
    }
    if (page.length === pageSize) await readOn();
  };
  const catchUp = () => {
    reading = reading.then(readOn).catch(onFault);
    return reading;
  };
  const unwatch = project.store.watch(catchUp);
  catchUp();
  return () => {
    unwatch();
    return catchUp();
  };
}

// graphile-worker, asked for one job at a time: a runner's own loop decides when it has room for more.
import { Logger, type RunOnceOptions, runMigrations, runTaskListOnce } from 'graphile-worker';
import { Pool, type PoolClient, type QueryConfig } from 'pg';
import { clientConfig, openDatabase } from './database.ts';
import { explainFault } from './faults.ts';

export interface QueuedJob {
  readonly item: number;
  readonly holder?: { readonly runner: string; readonly worker: string };
}

interface TakenJob {
  readonly item: number;
  readonly complete: () => Promise<void>;
}

export interface JobQueue {
  readonly list: (task: string) => Promise<QueuedJob[]>;
  /** They are handed out in this order. An item that has a job, taken or not, gets no second one. */
  readonly add: (task: string, items: readonly number[]) => Promise<unknown>;
  readonly take: (task: string, except: readonly number[]) => Promise<TakenJob | undefined>;
  readonly unlock: (workers: readonly string[]) => Promise<unknown>;
  readonly close: () => Promise<void>;
}

const schema = 'moai_jobs';
const engine = { schema, logger: new Logger(() => () => {}), noHandleSignals: true };

// Errors are counted with the item, so a job never fails, and only the death of its runner uses up an attempt.
// The rows are written in one order by all, so that two runners never deadlock.
const addJobs = `
  SELECT count(${schema}.add_job(
    $1, to_json(item), max_attempts := 32767, flags := ARRAY[item::text],
    run_at := now() + (place - cardinality($2::integer[])) * interval '1 microsecond',
    job_key := $1 || '/' || item, job_key_mode := 'unsafe_dedupe'
  )) FROM (SELECT * FROM unnest($2::integer[]) WITH ORDINALITY AS given (item, place) ORDER BY item) sorted`;

async function migrate(url: string): Promise<void> {
  const pgPool = new Pool(clientConfig(url));
  pgPool.on('error', () => undefined).on('connect', client => client.on('error', () => undefined));
  try {
    await runMigrations({ ...engine, pgPool });
  } catch (error) {
    throw explainFault(url, error);
  } finally {
    await pgPool.end();
  }
}

/** `patiently` repeats a call for as long as the database is away. Every statement here may be repeated. */
export function openJobQueue(
  url: string,
  runner: string,
  patiently: <T>(call: () => Promise<T>) => Promise<T>,
): JobQueue {
  const database = openDatabase(url);
  const tasks = new Map<string, RunOnceOptions & { forbiddenFlags: string[] }>();
  /** This runner's workers that have not yet ended. */
  const workers = new Set<string>();
  let hired = 0;
  let migrated: Promise<void> | undefined;

  async function query(statement: QueryConfig) {
    migrated ??= patiently(() => migrate(url));
    await migrated;
    return patiently(() => database.use(client => client.query(statement)));
  }

  const unlock = (ids: readonly string[]) =>
    query({ text: `SELECT ${schema}.force_unlock_workers($1)`, values: [ids] });

  async function list(task: string): Promise<QueuedJob[]> {
    const text = `SELECT key, locked_by FROM ${schema}.jobs WHERE task_identifier = $1`;
    const rows: { key: string; locked_by: string | null }[] = (await query({ text, values: [task] })).rows;
    const jobs = rows.map(({ key, locked_by: worker }) => ({
      item: Number(key.split('/')[1]),
      holder: worker ? { runner: worker.split('/')[0] ?? '', worker } : undefined,
    }));
    // A take whose reply was lost has locked a job that nobody works on. It comes free with its worker's end.
    const strays = jobs.flatMap(({ holder }) =>
      holder?.runner === runner && !workers.has(holder.worker) ? [holder.worker] : [],
    );
    if (strays.length === 0) return jobs;
    await unlock(strays);
    return list(task);
  }

  function take(task: string, except: readonly number[]): Promise<TakenJob | undefined> {
    // The engine keeps what it has looked up for as long as it is given the same options, and never forgets any.
    const options = tasks.get(task) ?? { ...engine, forbiddenFlags: [] };
    tasks.set(task, options);
    options.forbiddenFlags = except.map(String);

    // The engine does not await the statement that completes a job, so a failure there would end the process.
    const statements: Promise<unknown>[] = [];
    const client = {
      query(statement: QueryConfig) {
        const result = query(statement);
        statements.push(result);
        return result.catch(() => {
          tasks.delete(task);
          return { rows: [] };
        });
      },
    };

    return new Promise((resolve, reject) => {
      const hold = (item: unknown) =>
        new Promise<void>(letGo => {
          void pool.gracefulShutdown();
          const complete = () => {
            letGo();
            return ended;
          };
          resolve({ item: Number(item), complete });
        });
      const pool = runTaskListOnce(options, { [task]: hold }, client as unknown as PoolClient);
      // A job is locked under this name, which so tells whose it is.
      pool.id = `${runner}/${++hired}`;
      workers.add(pool.id);
      const ended = pool.promise
        .then(async () => void (await Promise.all(statements)))
        .finally(() => workers.delete(pool.id));
      ended.then(() => resolve(undefined), reject);
    });
  }

  return {
    list,
    add: (task, items) => query({ text: addJobs, values: [task, items] }),
    take,
    unlock,
    close: database.close,
  };
}

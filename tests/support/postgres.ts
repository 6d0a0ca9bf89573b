// A PostgreSQL server of the caller's own. The benchmarks use it too, so it imports nothing from vitest.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from 'pg';
import { findProgram } from '../../src/system/find-program.ts';

export interface Postgres {
  /** Of the database "postgres", with the password. */
  readonly url: string;
  /** The URL of a new, empty database. */
  newDatabase(): Promise<string>;
  /** Ends the server as a crash would, runs `whileDown`, and starts it again on the same port. */
  restart(whileDown?: () => Promise<unknown>): Promise<void>;
  /** Ends the server and deletes its files. */
  stop(): Promise<void>;
}

const debian = '/usr/lib/postgresql';

// PostgreSQL refuses to run as root.
const owner = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

/** The folder that holds the server's programs. */
export function postgresPrograms(): string | undefined {
  const onPath = findProgram('initdb', process.env);
  if (onPath) return dirname(realpathSync(onPath));
  return (existsSync(debian) ? readdirSync(debian) : [])
    .sort((a, b) => Number(b) - Number(a))
    .map(version => join(debian, version, 'bin'))
    .find(folder => existsSync(join(folder, 'initdb')));
}

/** Runs one statement on a connection of its own. */
export async function runSql<Row = Record<string, unknown>>(url: string, statement: string): Promise<Row[]> {
  const client = new Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

const readiness = (server: ChildProcess) =>
  new Promise<void>((resolve, reject) => {
    let log = '';
    server.stderr?.on('data', chunk => {
      log = log.slice(-2000) + chunk;
      if (log.includes('ready to accept connections')) resolve();
    });
    server.on('error', reject).on('close', () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
  });

export async function startPostgres(): Promise<Postgres> {
  const programs = postgresPrograms();
  if (!programs) throw new Error('PostgreSQL is not installed. See .ci/run.');
  const folder = mkdtempSync(join(tmpdir(), 'moai-postgres-'));
  const password = randomUUID();
  writeFileSync(join(folder, 'password'), password, { mode: 0o600 });
  if (owner) for (const path of [folder, join(folder, 'password')]) chownSync(path, owner.uid, owner.gid);
  const options = { cwd: folder, env: { LC_ALL: 'C' }, ...owner };
  const setUp = '-D data -U moai --pwfile password -A scram-sha-256 -E UTF8 --no-sync'.split(' ');
  await promisify(execFile)(join(programs, 'initdb'), setUp, options);

  const port = await freePort();
  const serve = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', ''];
  const start = () =>
    spawn(join(programs, 'postgres'), serve, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  let server = start();
  const quit = () => server.kill('SIGQUIT');
  const end = async () => quit() && (await once(server, 'exit'));
  process.once('exit', quit);
  await readiness(server);

  const urlOf = (database: string) => `postgres://moai:${password}@127.0.0.1:${port}/${database}`;
  let databases = 0;
  return {
    url: urlOf('postgres'),
    async newDatabase() {
      const name = `project${++databases}`;
      await runSql(urlOf('postgres'), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async restart(whileDown) {
      await end();
      try {
        await whileDown?.();
      } finally {
        server = start();
        await readiness(server);
      }
    },
    async stop() {
      process.off('exit', quit);
      await end();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

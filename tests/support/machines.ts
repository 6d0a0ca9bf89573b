// Checkouts of one project, each with its own home and name, that share a database and a bare remote.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { listInbox } from '../../src/operator/lists.ts';
import { showItem } from '../../src/operator/show.ts';
import { openProject } from '../../src/project/open-project.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { startMoai } from './command.ts';
import { scratch, writeFiles } from './scratch.ts';
import { sharedPostgres } from './shared-postgres.ts';
import { gitIn } from './spec-runs.ts';

function openMachine(name: string, remote: string, shared: NodeJS.ProcessEnv) {
  const root = scratch();
  const home = scratch();
  const env: NodeJS.ProcessEnv = {
    ...shared,
    HOME: home,
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    MOAI_MACHINE: name,
  };
  const git = gitIn(root, env);
  git('clone', '-q', remote, '.');
  const project = openProject(root, env);
  onTestFinished(() => project.store.close());
  const attempt = (more: NodeJS.ProcessEnv, ...args: string[]) =>
    startMoai(args, { cwd: root, env: { ...env, ...more } }).ended;
  return {
    root,
    env,
    git,
    project,
    attempt,
    moai: (...args: string[]) => attempt({}, ...args),
    write: (files: Record<string, string | Buffer>) => writeFiles(root, files),
    read: (path: string) =>
      existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : undefined,
    item: async (id = 1) => (await showItem(project, id)).item,
    inbox: async () => (await listInbox(project, {}, { limit: 100 })).rows,
    run: () => runPipeline(project, { untilIdle: true }),
    /** A runner that stays. Returns the way to stop it. */
    serve() {
      const stop = new AbortController();
      const running = runPipeline(project, { signal: stop.signal });
      const end = () => {
        stop.abort();
        return running;
      };
      onTestFinished(async () => void (await end()));
      return end;
    },
    push() {
      git('add', '-A');
      git('commit', '-q', '-m', 'Change');
      git('push', '-q');
    },
  };
}

/** Starts one database server for a test file. Returns the way to put a project on two machines. */
export function useMachines() {
  const postgres = sharedPostgres();

  return async (site: { root: string; project: { env: NodeJS.ProcessEnv } }) => {
    const database = postgres();
    const env = { ...site.project.env, MOAI_STORE_URL: await database.newDatabase() };
    const remote = scratch();
    const git = gitIn(site.root, env);
    writeFiles(site.root, { '.gitignore': '.moai/state/\n.moai/work/\n*.local\n*.local.json\npublished/\n' });
    git('init', '-q', '-b', 'main');
    git('add', '-A');
    git('commit', '-q', '-m', 'Share');
    git('clone', '-q', '--bare', '.', remote);
    const laptop = openMachine('laptop', remote, env);
    await laptop.moai('accept', '--yes');
    return { database, laptop, server: openMachine('server', remote, env) };
  };
}

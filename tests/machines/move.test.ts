import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { approve } from '../../src/operator/answer.ts';
import { copyStore } from '../../src/operator/copy-store.ts';
import { kill, resume } from '../../src/operator/kill.ts';
import { listInbox } from '../../src/operator/lists.ts';
import { setUpOnDatabase } from '../../src/operator/set-up-on-database.ts';
import { followKill } from '../../src/project/follow-store.ts';
import { killSwitch } from '../../src/project/kill-switch.ts';
import { openProject } from '../../src/project/open-project.ts';
import { paths } from '../../src/project/paths.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { keys } from '../../src/store/keys.ts';
import { isEmpty } from '../../src/store/pages.ts';
import { openPlace } from '../../src/store/place.ts';
import { scratch } from '../support/scratch.ts';
import { sharedPostgres } from '../support/shared-postgres.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

const postgres = sharedPostgres();

async function movable(tier = 'semi-auto') {
  const site = await openSite({ tier, rubric: checksOnly });
  const [file, database] = [{ path: join(site.root, paths.store) }, { url: await postgres().newDatabase() }];
  function open(env: NodeJS.ProcessEnv) {
    const project = openProject(site.root, { ...site.env, ...env });
    onTestFinished(() => project.store.close());
    return project;
  }
  return {
    site,
    database,
    on: (name: string, url = database.url) => open({ MOAI_STORE_URL: url, MOAI_MACHINE: name }),
    moveOut: () => copyStore(file, database, { machine: 'laptop' }),
    async moveBack() {
      await site.project.store.close();
      for (const ending of ['', '-wal', '-shm']) rmSync(file.path + ending, { force: true });
      await copyStore(database, file, { machine: 'laptop' });
      return open({});
    },
  };
}

test('a source from before a move is still compared, on the machine that made the move', async () => {
  const { site, on, moveOut } = await movable();
  await site.submit('a.md', article('A'));
  await site.run();
  await moveOut();
  site.write({ 'drafts/a.md': article('A', 'A new ending.') });
  await expect(approve(on('laptop'), '1')).rejects.toThrow('changed after the review');
});

test("after a move back, an old copy of another machine's source does not replace the draft", async () => {
  const { site, on, moveOut, moveBack } = await movable();
  await site.submit('a.md', article('A'));
  await moveOut();
  await site.submit('b.md', article('B', 'A new ending.'), on('server'));
  await runPipeline(on('server'), { untilIdle: true });
  site.write({ 'drafts/a.md': article('A', 'A new ending.'), 'drafts/b.md': article('B') });

  const project = await moveBack();
  await expect(approve(project, '1')).rejects.toThrow('changed after the review');
  await approve(project, '2');
  await runPipeline(project, { untilIdle: true });
  expect(site.read('published/b.md')).toBe(article('B', 'A new ending.'));
});

test('a folder send that was cut short before a move is not made again on another machine', async () => {
  const { site, on, moveOut } = await movable('automatic');
  await site.submit('a.md', article('A'));
  const { store } = site.project;
  const { commit } = store;
  store.commit = async each => {
    if (site.read('published/a.md') && each.events?.length) throw new Error('The runner died.');
    return commit(each);
  };
  await expect(site.run()).rejects.toThrow('died');
  await moveOut();

  rmSync(join(site.root, 'published/a.md'));
  await runPipeline(on('server'), { untilIdle: true });
  expect(site.read('published/a.md')).toBeUndefined();
  expect((await listInbox(on('server'), {}, { limit: 9 })).rows).toMatchObject([{ kind: 'unconfirmed' }]);
});

test('a move in either direction keeps the kill switch on', async () => {
  const { site, database, on, moveOut, moveBack } = await movable();
  await site.submit('a.md', article('A'));
  await kill(site.root, site.env);
  await moveOut();
  const server = on('server');
  expect(await server.store.get(keys.kill)).toBeDefined();

  await followKill(server);
  await resume(site.root, server.env);
  await server.store.commit({ writes: { [keys.kill]: 'server' } });
  await expect(copyStore(database, { path: join(scratch(), 'moai.db') })).rejects.toThrow(
    'kill switch is on',
  );
  await moveBack();
  expect(killSwitch(site.root, site.env)).toBeDefined();
});

test("a database that is not the project's is refused, before the move and after it", async () => {
  const { site, on, moveOut } = await movable();
  await site.submit('a.md', article('A'));
  await expect(site.submit('a.md', undefined, on('laptop'))).rejects.toThrow('Run "moai store copy');
  await moveOut();
  expect(await site.submit('a.md', undefined, on('laptop'))).toMatchObject({ outcome: 'known' });

  const astray = on('laptop', await postgres().newDatabase());
  await expect(site.submit('a.md', undefined, astray)).rejects.toThrow('did not move there');
});

test('a second project neither starts in a database that holds one, nor brings its drafts there', async () => {
  const [first, second] = [await movable(), await movable()];
  await first.site.submit('a.md', article('A'));
  await first.moveOut();
  const { url } = first.database;
  await second.site.submit('b.md', article('B'));
  await expect(second.site.submit('b.md', undefined, second.on('laptop', url))).rejects.toThrow(
    'has not moved',
  );
  await expect(setUpOnDatabase(scratch(), url, () => expect.unreachable())).rejects.toThrow(
    'already holds a project',
  );
});

test('the kill switch writes nothing to an empty database that the project did not move to', async () => {
  const { site, on, moveOut } = await movable();
  await site.submit('a.md', article('A'));
  await moveOut();
  const url = await postgres().newDatabase();
  expect((await kill(site.root, on('laptop', url).env)).warning).toContain('did not move there');
  const astray = openPlace({ url });
  onTestFinished(() => astray.close());
  expect(await isEmpty(astray)).toBe(true);
});

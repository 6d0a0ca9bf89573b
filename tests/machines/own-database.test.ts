import { expect, test } from 'vitest';
import { useMachines } from '../support/machines.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

const share = useMachines();
const project = async (title: string) =>
  share(await openSite({ rubric: checksOnly, files: { 'drafts/a.md': article(title) } }));

test("a clone of another project is refused by this one's database, whether it is fresh or has its own", async () => {
  const [blog, other] = [await project('Blog'), await project('Other')];
  await blog.laptop.run();
  await other.laptop.run();
  const astray = { MOAI_STORE_URL: blog.laptop.env.MOAI_STORE_URL };
  for (const machine of [other.server, other.laptop]) {
    expect(await machine.attempt(astray, 'submit', 'drafts/a.md')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('holds another project'),
    });
  }
  expect((await blog.server.moai('list', '--json')).stdout.trim()).toBe('[]');
  expect((await other.server.moai('status')).code).toBe(0);
});

test('a checkout that has known its database refuses an empty one', async () => {
  const { database, laptop } = await project('Blog');
  await laptop.run();
  const astray = { MOAI_STORE_URL: await database.newDatabase() };
  expect((await laptop.attempt(astray, 'kill')).stderr).toContain("is empty, so it is not this project's");
  expect((await laptop.attempt(astray, 'list')).code).toBe(3);
});

test('a clone whose history was rewritten joins once it is given the commit that the message names', async () => {
  const [blog, rewritten] = [await project('Blog'), await project('Rewritten')];
  await blog.laptop.run();
  const join = () => rewritten.server.attempt({ MOAI_STORE_URL: blog.laptop.env.MOAI_STORE_URL }, 'list');
  const commit = /put (\w+) in/.exec((await join()).stderr)?.[1];
  rewritten.server.write({ '.moai/state/moai.db.moved': `${commit}\r\n` });
  expect((await join()).code).toBe(0);
});

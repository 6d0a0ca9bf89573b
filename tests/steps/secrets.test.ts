import { expect, test } from 'vitest';
import { override } from '../../src/operator/decide.ts';
import { listItems } from '../../src/operator/lists.ts';
import { readLog } from '../../src/operator/log.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

const random = 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx';
const token = `ghp_${random}`;

async function shown({ project }) {
  return JSON.stringify([
    await listItems(project, {}, { limit: 10 }),
    await readLog(project, { limit: 100 }),
  ]);
}

test('a secret in a title, or beside a replaced word, is in no list and no log', async () => {
  const site = await openSite({ agent: 'none', rubric: checksOnly });
  await site.submit('a.md', `To sign in to the service, paste ${token} there.\n`);
  await site.submit('b.md', article(`Key ${token}`));
  await site.submit('c.md', article('C', `We utilize ${token} here.`));
  await site.run();
  expect(await site.timeline(3)).toContain('replaced');
  expect(await shown(site)).not.toContain(random.slice(0, 8));
});

test('a secret that the critic quotes is in no list and no log', async () => {
  const critic = () => ({ text: `RESULT: FAIL\n[style] Remove ${token}. "Paste ${token} here."` });
  const site = await openSite({ critic, fixer: () => ({ text: 'Nothing to do.' }) });
  await site.submit('a.md', article('A', `Paste ${token} here.`));
  await site.run();
  await override(site.project, { id: 1 }, 'Revoked');
  await site.run();
  expect((await site.item()).findings).toMatchObject([{ item: 'style' }]);
  expect(await shown(site)).not.toContain(random.slice(0, 8));
});

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentType, loadConfig } from '../../src/project/config.ts';
import { paths } from '../../src/project/paths.ts';
import { leaveParcel, takeIncoming } from '../../src/steps/intake/incoming.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

test("an agent's draft waits while pipeline.yaml is broken, and is taken in once it is mended", async () => {
  const site = await openSite({ rubric: checksOnly, files: { 'drafts/a.md': article('A') } });
  leaveParcel(site.root, join(site.root, 'drafts/a.md'), contentType(loadConfig(site.root)));
  const sound = site.read(paths.pipeline);
  site.write({ [paths.pipeline]: 'agnet: none\n' });
  await takeIncoming(site.project);
  site.write({ [paths.pipeline]: sound });
  await takeIncoming(site.project);
  expect(await site.item()).toMatchObject({ stage: 'queued' });
});

test('a bad parcel is set aside once, by two runners at a time and with a folder in the way', async () => {
  const files = { [`${paths.incoming}/a.json`]: '{}', [`${paths.incoming}/a.json.refused/note`]: '' };
  const site = await openSite({ rubric: checksOnly, files });
  await Promise.all([takeIncoming(site.project), takeIncoming(site.project)]);
  expect(await site.project.store.events({ kinds: ['error'], limit: 9 })).toHaveLength(1);
  expect(readdirSync(join(site.root, paths.incoming))).not.toContain('a.json');
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../../src/operator/check.ts';
import { checksOnly, openSite } from '../../support/site.ts';

const url = 'url: "http://127.0.0.1:9"';
const all = `{ to: mastodon, ${url} }, { to: bluesky, handle: a.example, ${url} }, { to: x, ${url} }`;
const image = (start: string, size = 100) => Buffer.concat([Buffer.from(start, 'latin1')], size);

async function siteFor(draft: string, publish = all, rubric = checksOnly) {
  const files = {
    '.moai/config/pipeline.yaml': `agent: none\ncontent:\n  blog:\n    publish: [${publish}]\n`,
    'drafts/a.md': draft,
    'drafts/a.png': image('\x89PNG'),
    'drafts/a.gif': image('GIF89a'),
    'drafts/a.svg': '<svg/>',
    'drafts/big.png': image('\x89PNG', 2_000_001),
    'drafts/home.jpg': image('\xff\xd8\xff\xe1..Exif\0\0II*\0\x08\0\0\0\x01\0\x25\x88'),
    'drafts/lens.jpg': image('\xff\xd8\xff\xe1..Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12'),
  };
  return openSite({ rubric, files });
}

async function messages(...given: Parameters<typeof siteFor>) {
  const site = await siteFor(...given);
  const [result] = await check(site.project, [join(site.root, 'drafts/a.md')]);
  return result?.value?.map(finding => finding.message);
}

test.each([
  ['あ'.repeat(141), '282 characters as X counts'],
  [`See https://example.com/${'a'.repeat(280)}`, '304 characters as Bluesky counts'],
  ['![a](a.png) '.repeat(5), 'has 5 images'],
  ['![a](big.png)', 'Bluesky takes 2000000'],
  ['![a](a.svg)', 'Use a PNG'],
  [`![${'a'.repeat(1001)}](a.png)`, '1000 characters that X takes'],
  ['![a](home.jpg) ![b](lens.jpg)', 'home.jpg records where it was taken'],
  ['See [this](/about).', 'The link to "/about" leads nowhere'],
  ['---\ntitle: Only a title\n---\n', 'nothing to post'],
  ['word '.repeat(7000), 'with its markup'],
])('a fault is found once, with no length in the rubric: %#', async (draft, message) => {
  expect(await messages(draft)).toEqual([expect.stringContaining(message)]);
});

test('a GIF goes alone where the service asks for that', async () => {
  expect(await messages('![a](a.gif)')).toEqual([]);
  expect(await messages('![a](a.gif) ![b](a.png)')).toEqual([expect.stringMatching(/^X takes a GIF/)]);
});

test('markup is not counted, and a higher limit is honoured', async () => {
  expect(await messages(`**${'あ'.repeat(140)}**\n\n![A cat](a.png)`)).toEqual([]);
  expect(await messages('あ'.repeat(600), `{ to: mastodon, ${url}, maxLength: 600 }`)).toEqual([]);
});

test("a limit that is both the rubric's and the service's is one finding", async () => {
  expect(await messages('あ'.repeat(141), all, '---\nchecks:\n  length: { unit: x }\n---\n')).toHaveLength(1);
});

test('the runner fails a post that is too long at its review', async () => {
  const site = await siteFor('あ'.repeat(141));
  await site.submit('a.md');
  await site.run();
  expect((await site.item()).stage).toBe('quarantined');
});

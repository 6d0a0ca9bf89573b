import { symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { metaPathOf, readBundle } from '../../src/review/read-bundle.ts';
import { scratch } from '../support/scratch.ts';
import { findingsOf, underReview } from './reviewed.ts';

test.each([
  ['![a](a.png "Title")', 'drafts/a.png'],
  ['[![a [b]](./a(1).png?raw=1#top)](https://a.example)', 'drafts/a(1).png'],
  ['![a](<my pic.png>)', 'drafts/my pic.png'],
  ['![a](%E5%9B%B3.PNG)', 'drafts/図.PNG'],
  ['![a](100%.png)', 'drafts/100%.png'],
  ['![a][Pic]\r\n\r\n[pic]: ../images/a.png "Title"\r\n', 'images/a.png'],
  ['![](/images/a.png =250x)', 'images/a.png'],
  ['![]({{ site.baseurl }}/assets/a.png)', 'assets/a.png'],
  [`<img src="{{ "/assets/a.png" | relative_url }}">`, 'assets/a.png'],
  ['<img\n  alt="a > b"\n  src="/a.png"\n/>', 'public/a.png'],
  ["<img src={require('./a.png').default} />", 'drafts/a.png'],
  ["import hero from '~/assets/a.png';", 'src/assets/a.png'],
  ['{{< figure src="/a.png" title="A" >}}', 'static/a.png'],
  ['{% asset_img a.png %}', 'drafts/post/a.png'],
  ['---\ncover:\n  image: images/a.png\nhero: false\n---\n', 'static/images/a.png'],
  ['+++\nimages = ["/a.png"]\n+++\n', 'source/a.png'],
])('%j shows %s, which must exist', async (text, path) => {
  const name = 'drafts/post.mdx';
  const { bundle } = underReview(text, '', { name, files: { [path]: 'pixels' } });
  expect(bundle.images).toMatchObject([{ path, bytes: Buffer.from('pixels') }]);
  expect(await findingsOf(text, '', { name, files: { [path]: 'pixels' } })).toEqual([]);
  expect(await findingsOf(text, '', { name })).toMatchObject([{ item: 'images' }]);
});

test('remote images, and those in code or comments, are not looked for', async () => {
  const text =
    '![](https://a.example/a.png) ![](//a.example/a.png) `![](a.png)` <!-- ![](a.png) --> ![]({{ page.pic }})';
  expect(await findingsOf(text)).toEqual([]);
});

test('a draft pulls in no other kind of file, and nothing from outside', () => {
  const top = scratch({
    'private.png': 'outside',
    'project/.env': 'key',
    'project/post.md':
      '![](.env) ![](../private.png) ![](/../private.png) ![](out.png) ![](env.png) ![](a%00.png)',
  });
  const root = join(top, 'project');
  symlinkSync(join(top, 'private.png'), join(root, 'out.png'));
  symlinkSync(join(root, '.env'), join(root, 'env.png'));
  expect(readBundle(join(root, 'post.md'), root).images).toEqual([]);
});

test('a page bundle outside the project brings its own images, and is named for its folder', () => {
  const folder = scratch({ 'trip/index.md': '![](a.png)', 'trip/a.png': 'pixels' });
  const bundle = readBundle(join(folder, 'trip/index.md'), scratch());
  expect(bundle).toMatchObject({ name: 'trip/index.md', images: [{ ref: 'a.png' }] });
});

test('a metadata file that is added to a folder long at rest is seen at once', () => {
  const root = scratch({ 'a.md': 'A' });
  utimesSync(root, 1, 1);
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(metaPathOf(join(root, 'a.md'))).toBe(join(root, 'a.meta.yaml'));
  writeFileSync(join(root, 'A.meta.yml'), 'k: 1');
  expect(metaPathOf(join(root, 'a.md'))).toBe(join(root, 'A.meta.yml'));
});

test('metadata is found in either spelling and any case, but only one file may claim it', () => {
  const root = scratch({
    'a.md': 'A',
    'A.Meta.YML': 'k: 1',
    'b.md': 'B',
    'b.meta.yml': '',
    'b.meta.yaml': '',
  });
  expect(String(readBundle(join(root, 'a.md'), root).meta)).toBe('k: 1');
  expect(metaPathOf(join(root, 'c.v2.mdx'))).toBe(join(root, 'c.v2.meta.yaml'));
  expect(() => readBundle(join(root, 'b.md'), root)).toThrow(/b\.meta\.yaml and b\.meta\.yml/);
  expect(() => readBundle(join(root, 'b.meta.yml'), root)).toThrow(/never published/);
});

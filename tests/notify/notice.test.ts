import { expect, test } from 'vitest';
import { textFor } from '../../src/notify/notice.ts';
import { ntfy } from '../../src/notify/ntfy.ts';

test('a long line keeps its end, which says what to do', () => {
  const text = `${'The remote said no. '.repeat(40)}Allow the push there.`;
  const notice = { kind: 'held', at: 0, item: 1, title: 'A', text, findings: [] } as const;
  const [, line] = textFor({ project: 'blog', notices: [notice] }, ntfy).split('\n');
  expect(line).toMatch(/^Item 1, "A", is held\..*….*Allow the push there\.$/);
  expect(line).toHaveLength(301);
});

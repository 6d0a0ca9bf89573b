import { expect, test } from 'vitest';
import { shownUrl, storeUrlOf } from '../../src/store/store-url.ts';

test.each([
  ['mysql://ann:secret@db/blog', 'does not start with postgres://'],
  ['host=db password=secret', 'does not start with postgres://'],
  ['postgres://ann:secret@db', 'names no database'],
  ['postgres://ann:secret@db:port/blog', 'is not a valid URL'],
  ['postgres://ann:12/secret@db/blog', 'is not a valid URL'],
  ['postgres://ann:#secret@db/blog', 'is not a valid URL'],
  ['postgres://ann:%secret@db/blog', 'is not a valid URL'],
])('%s is refused without being repeated', (MOAI_STORE_URL, cause) => {
  expect(() => storeUrlOf({ MOAI_STORE_URL })).toThrow(`MOAI_STORE_URL ${cause}`);
  expect(() => storeUrlOf({ MOAI_STORE_URL })).not.toThrow('secret');
});

test('a URL is read through the line ending of an env file, and shown without its passwords', () => {
  const url = storeUrlOf({ MOAI_STORE_URL: ' postgresql://ann:secret@db:5433/blog?password=secret\r' });
  expect(shownUrl(url ?? '')).toBe('postgresql://ann@db:5433/blog');
});

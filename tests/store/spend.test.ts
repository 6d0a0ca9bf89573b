import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openFileStore } from '../../src/store/file-store.ts';
import { addSpend, spentOn } from '../../src/store/spend.ts';
import { scratch } from '../support/scratch.ts';

test("the budget's day ends at midnight in the project's time zone", async () => {
  const store = openFileStore(join(scratch({}), 'moai.db'));
  const budget = { timezone: 'Asia/Tokyo', dailyUsd: 1 };
  const midnight = Date.parse('2025-03-02T00:00:00+09:00');
  expect(await addSpend(store, midnight - 2, 1, budget)).toBe(true);
  expect(await addSpend(store, midnight - 1, 1, budget)).toBe(false);
  expect(await addSpend(store, midnight, 0.5, budget)).toBe(true);
  expect([await spentOn(store, midnight - 1), await spentOn(store, midnight)]).toEqual([1, 0.5]);
  await store.close();
});

test("with no time zone named, the day ends at this machine's midnight", async () => {
  const store = openFileStore(join(scratch({}), 'moai.db'));
  const midnight = new Date(2025, 2, 2).getTime();
  await addSpend(store, 0, 9, { timezone: 'Pacific/Kiritimati' });
  await addSpend(store, midnight - 1, 1, {});
  await addSpend(store, midnight, 0.5, {});
  expect([await spentOn(store, midnight - 1), await spentOn(store, midnight)]).toEqual([1, 0.5]);
  await store.close();
});

import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pipeTo } from '../../src/notify/command.ts';
import { scratch } from '../support/scratch.ts';

test('a file in the project does not stand in for the program that notices go to', async () => {
  const root = scratch({ 'node_modules/.bin/tee': '#!/bin/sh\n: > stand-in\n' });
  chmodSync(join(root, 'node_modules/.bin/tee'), 0o755);
  const env = { PATH: `${root}/node_modules/.bin:/usr/bin:/bin` };
  const fault = await pipeTo(
    ['tee', 'heard'],
    { project: 'blog', notices: [] },
    { root, env, timeoutMs: 10_000 },
  );
  expect(fault).toBeUndefined();
  expect(['heard', 'stand-in'].filter(name => existsSync(join(root, name)))).toEqual(['heard']);
});

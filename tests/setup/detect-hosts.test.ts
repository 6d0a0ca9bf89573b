import { expect, test } from 'vitest';
import { loadConfig } from '../../src/project/config.ts';
import { scratch } from '../support/scratch.ts';
import { newUser } from '../support/set-up.ts';

test.each([
  [{}, []],
  [
    { 'package.json': '{}', '.npmrc': '@me:registry=https://npm.example.com/x\r\n' },
    ['registry.npmjs.org', 'npm.example.com'],
  ],
])('init lists the registries of %j', async (files, hosts) => {
  const root = scratch(files);
  await newUser().moai(root, 'init', '--yes');
  expect(loadConfig(root).sandbox.hosts).toEqual(hosts);
});

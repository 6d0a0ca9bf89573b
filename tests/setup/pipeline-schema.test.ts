import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { configSchema } from '../../src/project/config/schema.ts';
import { paths } from '../../src/project/paths.ts';
import { applyPlan } from '../../src/setup/apply-plan.ts';
import { pipelineSchema, schemaFile } from '../../src/setup/pipeline-schema.ts';
import { planSetup } from '../../src/setup/plan-setup.ts';
import { applyUninit, planUninit } from '../../src/setup/uninit.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { newUser } from '../support/set-up.ts';

const validate = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(pipelineSchema()));
const faultsIn = (yaml: string) => (validate(parse(yaml)) ? [] : validate.errors);
const publishing = (entry: string) => `content: { blog: { publish: [{ ${entry} }] } }`;

test("init's pipeline.yaml names the schema beside it, and fits it", () => {
  const root = scratch();
  applyPlan(planSetup(root, newUser().env, {}));
  const text = readFileSync(join(root, paths.pipeline), 'utf8');
  const [, named = ''] = /^# yaml-language-server: \$schema=(\.\/.+)/.exec(text) ?? [];
  expect(readFileSync(join(root, dirname(paths.pipeline), named), 'utf8')).toBe(pipelineSchema());
  expect(faultsIn(text)).toEqual([]);
});

test('init renews an older schema, and uninit takes it back', () => {
  const root = scratch();
  const { env } = newUser();
  applyPlan(planSetup(root, env, {}));
  const record = JSON.parse(readFileSync(join(root, paths.installed), 'utf8'));
  record.files[schemaFile] = 'older';
  writeFiles(root, { [schemaFile]: '{}', [paths.installed]: JSON.stringify(record) });
  applyPlan(planSetup(root, env, {}));
  expect(readFileSync(join(root, schemaFile), 'utf8')).toBe(pipelineSchema());
  applyUninit(planUninit(root, env, undefined));
  expect(existsSync(join(root, schemaFile))).toBe(false);
});

test.each(['demo/pipeline.yaml', `zenn-x/${paths.pipeline}`, `hugo-mastodon/${paths.pipeline}`])(
  'examples/%s fits the schema',
  name =>
    expect(faultsIn(readFileSync(join(import.meta.dirname, '../../examples', name), 'utf8'))).toEqual([]),
);

test.each([
  'agnet: none',
  'limits: { dailyUSD: 5 }',
  'models: { critic: { efort: low } }',
  publishing('to: folder, path: out, branch: main'),
])('an unknown key fails: %s', yaml => {
  expect(faultsIn(yaml)).toContainEqual(expect.objectContaining({ keyword: 'additionalProperties' }));
});

test.each([
  ['{}', true],
  ['agent:\nsetup: npm ci\ntimezone:\nmodels: { critic: { effort: }, coder: }', true],
  ['sandbox: { hosts: [Example.COM] }', true],
  [publishing('to: command, run: node publish.mjs, needs: TOKEN, slots: "09:30"'), true],
  [publishing('to: bluesky, handle: "@name.bsky.social", slots: , perDay: '), true],
  ['content: { blog: { topics: , publish: [{ to: x }] } }', true],
  ['agent: other', false],
  ['checks: npm test', false],
  ['limits: { turns: 0 }', false],
  ['content: { blog: }', false],
  [publishing('to: git, path: posts'), false],
  [publishing('to: command'), false],
])('the schema and moai agree on %j', (yaml, fits) => {
  expect([validate(parse(yaml)), configSchema('.').safeParse(parse(yaml)).success]).toEqual([fits, fits]);
});

test('every key has a description', () => {
  const described = new Map<string, boolean>();
  JSON.parse(pipelineSchema(), (key, value) => {
    for (const name of key === 'properties' ? Object.keys(value) : []) {
      described.set(name, described.get(name) !== false && Boolean(value[name].description));
    }
    return value;
  });
  expect(described.get('gapMinutes')).toBe(true);
  expect([...described].filter(([, has]) => !has)).toEqual([]);
});

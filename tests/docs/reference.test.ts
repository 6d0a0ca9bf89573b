import { expect, test } from 'vitest';
import { nameOf } from '../../src/cli/command-row.ts';
import { commands } from '../../src/cli/command-table.ts';
import { destinationSchema } from '../../src/project/config/destination.ts';
import { writingPlanShape } from '../../src/project/config/writing-plan.ts';
import { loadConfig } from '../../src/project/config.ts';
import { paths } from '../../src/project/paths.ts';
import { scratch } from '../support/scratch.ts';
import { blocksOf, pages, textOf } from './pages.ts';
import { flagsOf } from './usage.ts';

test.each(commands)('docs/commands.md has "$usage" with exactly its flags', row => {
  const usages = [...textOf('docs/commands.md').matchAll(/^\| (`.+?) \| /gm)]
    .map(([, cell = '']) => cell)
    .filter(cell => new RegExp(`(^|, )\`${nameOf(row)}[ \`]`).test(cell));
  expect(usages).not.toEqual([]);
  if (row.passesArguments) return;
  const documented = new Set(usages.join(' ').match(/--[a-z-]+/g));
  expect(documented).toEqual(new Set(flagsOf(row).filter(flag => flag.startsWith('--'))));
});

test('docs/configuration.md names every key of pipeline.yaml', () => {
  const root = scratch({ [paths.pipeline]: 'content: { blog: { publish: [{ to: folder, path: out }] } }' });
  const config = loadConfig(root);
  const { name, ...type } = config.content.blog ?? {};
  const sections = [config, config.limits, config.models, config.sandbox, type, writingPlanShape];
  const destinations = destinationSchema(root).options.map(option => option.shape);
  const keys = [...sections, ...destinations].flatMap(section => Object.keys(section));
  const page = textOf('docs/configuration.md');
  expect(keys.filter(key => !new RegExp(`[\`.]${key}[\`.]`).test(page))).toEqual([]);
});

// The YAML on the rubrics' page is a rubric's front matter.
const examples = pages
  .filter(page => page !== 'docs/rubrics.md')
  .flatMap(page => blocksOf(page, 'yaml').map(yaml => ({ page, yaml })));

test.each(examples)('an example of pipeline.yaml in $page loads', ({ yaml }) => {
  expect(() => loadConfig(scratch({ [paths.pipeline]: yaml }))).not.toThrow();
});

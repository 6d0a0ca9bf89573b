// Which files judge the agents. They are read leniently: a fault in one must not take the others out of the list.
import { statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { parseDocument } from 'yaml';
import { splitFrontMatter } from '../text/front-matter.ts';
import { readOptional } from '../text/read-file.ts';
import { paths } from './paths.ts';
import { isInside } from './shown-path.ts';

export const settingsFiles: readonly string[] = ['.claude/settings.json', '.claude/settings.local.json'];

const skillFolder = (name: string) => `.claude/skills/${name}`;

const fixed = [
  'rubrics',
  '.claude/agents',
  ...['write-blog', 'write-post', 'fix-draft', 'plan-spec', 'run-spec', 'sync-spec'].map(skillFolder),
  paths.pipeline,
  paths.workflow,
  ...settingsFiles,
];

/** A path as the constitution spells it. */
export const fromRoot = (root: string, path: string): string =>
  relative(root, resolve(root, path)).split(sep).join('/');

/** Whether a path is one of these, or lies in one of them. */
export const isAmong = (listed: readonly string[], path: string): boolean =>
  listed.some(each => path === each || path.startsWith(`${each}/`));

const field = (value: unknown, key: string): unknown => Reflect.get(Object(value), key);

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

const textsIn = (value: unknown): string[] =>
  listOf(value).flatMap(each =>
    ['string', 'number'].includes(typeof each) && String(each).trim() ? [String(each).trim()] : [],
  );

function yamlIn(root: string, path: string, part = (text: string) => text): unknown {
  try {
    const text = new TextDecoder().decode(readOptional(resolve(root, path)));
    return parseDocument(part(text), { merge: true, logLevel: 'silent' }).toJS();
  } catch {
    // The step that needs this file says what is wrong with it.
    return undefined;
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The project's files that a command's words would name, as in `--config=lint.json`. They need not exist. */
export const filesNamedBy = (root: string, words: readonly string[]): string[] =>
  words
    .map(word => resolve(root, word.replace(/^-[\w-]+=/, '')))
    .filter(path => isInside(root, path))
    .map(path => fromRoot(root, path));

const scriptsAmong = (root: string, words: readonly string[]) =>
  filesNamedBy(root, words).filter(path => isFile(resolve(root, path)));

function wordsOf(command: unknown): string[] {
  const run = field(command, 'run') ?? command;
  return typeof run === 'string' ? run.trim().split(/\s+/) : textsIn(run);
}

/** Each program, and the word after it, as in `node check.mjs`. The files that follow are the work being checked. */
const programsOf = (line: string) =>
  line.split(/[;&|]+/).flatMap(command => wordsOf(command.replace(/["']/g, '')).slice(0, 2));

function filesOfRubric(root: string, path: string): string[] {
  const front = yamlIn(root, path, text => splitFrontMatter(text.replace(/\r\n?/g, '\n'), path).source);
  const commands = listOf(field(field(front, 'checks'), 'commands'));
  return [path, ...textsIn(field(front, 'include')), ...scriptsAmong(root, commands.flatMap(wordsOf))];
}

function filesOfType(root: string, name: string, type: unknown): string[] {
  const [rubric = `rubrics/${name}.md`] = textsIn(field(type, 'rubric'));
  return [
    ...filesOfRubric(root, rubric),
    ...textsIn(field(type, 'skill')).map(skillFolder),
    ...scriptsAmong(root, listOf(field(type, 'publish')).flatMap(wordsOf)),
  ];
}

/** What pipeline.yaml and the rubrics name, as they spell it. */
export function namedPaths(root: string): string[] {
  const config = yamlIn(root, paths.pipeline);
  const types = Object.entries(Object(field(config, 'content')));
  const named = [
    ...textsIn(field(config, 'facts')),
    ...scriptsAmong(
      root,
      ['checks', 'setup'].flatMap(key => textsIn(field(config, key))).flatMap(programsOf),
    ),
    ...scriptsAmong(root, listOf(field(config, 'notify')).flatMap(wordsOf)),
    ...filesOfRubric(root, paths.planRubric),
    ...types.flatMap(([name, type]) => filesOfType(root, name, type)),
  ];
  return [...new Set(named.map(path => fromRoot(root, path)).filter(Boolean))];
}

/** The constitution's files and folders, relative to the root. They need not exist. */
export const constitutionPaths = (root: string, named = namedPaths(root)): string[] => [
  ...fixed,
  ...named.filter(path => !isAmong(fixed, path)),
];

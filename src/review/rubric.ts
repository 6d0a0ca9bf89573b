import { resolve } from 'node:path';
import { badInput } from '../errors.ts';
import { isInside } from '../project/shown-path.ts';
import { comparable } from '../text/comparable.ts';
import { decode } from '../text/decode.ts';
import { splitFrontMatter } from '../text/front-matter.ts';
import { hash, hashOf } from '../text/hash.ts';
import { readOptional, readRequired } from '../text/read-file.ts';
import { readShape } from '../text/read-shape.ts';
import { realFile } from './real-file.ts';
import { type Checks, rubricShape } from './rubric-shape.ts';

export type Language = 'en' | 'ja';

export interface Rubric {
  /** Relative to the project's root. */
  readonly path: string;
  /** For the critic. Empty if the rubric has only machine checks. */
  readonly body: string;
  readonly includes: readonly { readonly path: string; readonly text: string }[];
  readonly checks: Checks;
  /** The language of its findings. */
  readonly language: Language;
  /** Of the rubric, its includes, and the project's files that its commands name. */
  readonly hash: string;
}

const limit = { bytes: 256 * 1024, name: '256 kB' };

function readInclude(root: string, path: string, rubricLine: string) {
  if (!isInside(root, resolve(root, path))) {
    throw badInput(`${rubricLine}: The include ${path} is outside the project. Copy it into the project.`);
  }
  const bytes = readOptional(resolve(root, path), { label: path, limit });
  if (bytes) return { path, text: decode(comparable(bytes), path) };
  throw badInput(`${rubricLine}: The include ${path} does not exist. Give its path from the project's root.`);
}

/** The hashes of the scripts and settings files that the commands name, as in `--config=lint.json`. */
function scriptHashes(root: string, { commands }: Checks): string[] {
  return commands
    .flatMap(({ run }) => run)
    .map(argument => resolve(root, argument.replace(/^-[\w-]+=/, '')))
    .filter(path => realFile(path) && isInside(root, path))
    .map(path => hash(comparable(readRequired(path))));
}

/** Japanese rubrics are full of English terms, and English ones may quote Japanese, so the larger part decides. */
function languageOf(text: string): Language {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return count(/[ぁ-ヿ]/g) > 0 && count(/[ぁ-ヿ一-鿿]/g) > count(/[a-z]+/gi) ? 'ja' : 'en';
}

export function loadRubric(root: string, path: string): Rubric {
  const text = decode(comparable(readRequired(resolve(root, path), { label: path, limit })), path);
  const { format, source, firstLine, bodyStart } = splitFrontMatter(text, path);
  if (format === 'toml') {
    throw badInput(
      `${path}:${firstLine - 1}: A rubric's front matter is YAML. Write it between "---" lines.`,
    );
  }
  const body = text.slice(bodyStart).trim();
  const { include, checks, language } = readShape(rubricShape, source, path, { firstLine });
  if (body === '' && !source.includes('checks')) {
    throw badInput(
      `${path} has no checks and nothing for the critic, so any draft would pass. Write one or both.`,
    );
  }
  const lineOf = (value: string) => firstLine + source.split(value, 1).join().split('\n').length - 1;
  const includes = include.map(each => readInclude(root, each, `${path}:${lineOf(each)}`));
  return {
    path,
    body,
    includes,
    checks,
    language: language ?? languageOf(body || source),
    hash: hashOf(text, includes, scriptHashes(root, checks)),
  };
}

import { join } from 'node:path';
import { MoaiError } from '../errors.ts';
import { contentType, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { loadJudge } from '../steps/judging/judge.ts';
import { judgeChanged } from '../steps/sending/staleness.ts';
import { readRequired } from '../text/read-file.ts';

/** What a person who stands in for the critic judges a draft by. */
export interface Criteria {
  /** The hash that the request names. */
  readonly judge: string;
  readonly files: readonly { readonly path: string; readonly text: string }[];
  /** Why the files that the request names cannot be shown. */
  readonly fault?: string;
}

export function readCriteria({ root }: Project, type: string, judge: string): Criteria {
  try {
    const config = loadConfig(root);
    const { rubric, facts, hash } = loadJudge(root, config, contentType(config, type));
    if (hash !== judge) return { judge, files: [], fault: judgeChanged };
    const files = [
      { path: rubric.path, text: rubric.body },
      ...rubric.includes,
      { path: config.facts, text: facts },
    ];
    return { judge, files: files.filter(file => file.text.trim() !== '') };
  } catch (error) {
    if (!(error instanceof MoaiError)) throw error;
    return { judge, files: [], fault: error.message };
  }
}

let known: { readonly bytes: Buffer; readonly names: string[] } | undefined;

/** The names of the content types, the default first. Throws if the configuration cannot be read. */
export function typeNames({ root }: Project): string[] {
  // A screen asks after every commit, and parsing costs far more than reading.
  const bytes = readRequired(join(root, paths.pipeline), { label: paths.pipeline });
  if (known?.bytes.equals(bytes)) return known.names;
  const config = loadConfig(root);
  const names = Object.keys(config.content);
  known = { bytes, names: names.length === 0 ? [] : [...new Set([contentType(config).name, ...names])] };
  return known.names;
}

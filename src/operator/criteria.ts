import { MoaiError } from '../errors.ts';
import { contentType, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { loadJudge } from '../steps/judge.ts';
import { judgeChanged } from '../steps/staleness.ts';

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

/** The names of the content types, the default first. Throws if the configuration cannot be read. */
export function typeNames({ root }: Project): string[] {
  const config = loadConfig(root);
  const names = Object.keys(config.content);
  return names.length === 0 ? [] : [...new Set([contentType(config).name, ...names])];
}

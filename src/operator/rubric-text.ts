import { contentType, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { loadRubric } from '../review/rubric.ts';

/** What a person judges a draft by when they are its critic. */
export function rubricText({ root }: Project, typeName: string): string {
  const { body, includes } = loadRubric(root, contentType(loadConfig(root), typeName).rubric);
  return [body, ...includes.map(({ path, text }) => `${path}:\n${text.trim()}`)].filter(Boolean).join('\n\n');
}

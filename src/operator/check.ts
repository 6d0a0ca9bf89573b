import { resolve } from 'node:path';
import type { Finding } from '../pipeline/finding.ts';
import { contentType, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { loadRubric } from '../review/rubric.ts';
import { examine } from '../steps/judging/examine.ts';
import { openPublished } from '../steps/judging/neighbours.ts';
import { subjectOfFile } from '../steps/judging/subject.ts';
import { eachFile, type FileResult } from './each-file.ts';

/** The machine checks alone. Nothing is stored. */
export function check(
  project: Project,
  files: readonly string[],
  typeName?: string,
): Promise<FileResult<Finding[]>[]> {
  const type = contentType(loadConfig(project.root), typeName);
  const rubric = loadRubric(project.root, type.rubric);
  const published = openPublished(project.store);
  return eachFile(files, async file => {
    const subject = await subjectOfFile(project, type, rubric, resolve(file));
    return (await examine(subject, undefined, published)).findings;
  });
}

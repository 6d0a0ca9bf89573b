import { resolve } from 'node:path';
import { badInput } from '../errors.ts';
import { specType } from '../pipeline/spec.ts';
import { contentType, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { loadRubric } from '../review/rubric.ts';
import { leaveParcel } from '../steps/intake/incoming.ts';
import { type Intake, takeIn } from '../steps/intake/intake.ts';
import { eachFile, type FileResult } from './each-file.ts';

/** `files` are absolute, or relative to the working folder. */
export function submit(
  project: Project,
  files: readonly string[],
  typeName?: string,
): Promise<FileResult<Intake>[]> {
  const type = contentType(loadConfig(project.root), typeName);
  if (type.name === specType) throw badInput('A SPEC is a folder, not a draft. Run "moai spec add DIR".');
  // A rubric that cannot be read is reported now, while someone is there to hear it.
  loadRubric(project.root, type.rubric);
  return eachFile(files, file => takeIn(project, resolve(file), type));
}

/** From the sandbox. Each value is the path of what was left for the runner. */
export function handIn(
  { root }: Project,
  files: readonly string[],
  typeName?: string,
): Promise<FileResult<string>[]> {
  const type = contentType(loadConfig(root), typeName);
  return eachFile(files, async file => leaveParcel(root, resolve(file), type));
}

export function describeIntake({ outcome, item }: Intake): string {
  switch (outcome) {
    case 'queued':
      return `queued as item ${item.id} (${item.type})`;
    case 'revision':
      return `queued as item ${item.id}, a revision of item ${item.article}`;
    case 'updated':
      return `now version ${item.versions.length} of item ${item.id}, which is ${item.stage}`;
    case 'moved':
      return `nothing started: this is now the source of item ${item.id}, which is ${item.stage}`;
    case 'known':
      return `nothing started: item ${item.id} has had this text, and is ${item.stage}`;
    default:
      return outcome satisfies never;
  }
}

import { resolve } from 'node:path';
import { badInput } from '../errors.ts';
import { specType } from '../pipeline/spec.ts';
import { contentType, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { realPath } from '../project/real-path.ts';
import { shownPath } from '../project/shown-path.ts';
import { type Imported, importSources } from '../steps/intake/import.ts';
import { articlesAmong, markdownIn, readSiteFile, type Skip } from '../steps/intake/import-files.ts';
import { eachFile, type FileResult } from './each-file.ts';

export type ImportOutcome = Imported | { readonly outcome: Skip };

/** Enough to make a commit's cost small, and few enough that a runner never waits long for the store. */
const batchSize = 200;

/** `given` is absolute, or relative to the working folder. */
export async function importFolder(
  project: Project,
  given: string,
  typeName?: string,
): Promise<FileResult<ImportOutcome>[]> {
  const { root } = project;
  const type = contentType(loadConfig(root), typeName);
  if (type.name === specType) throw badInput('A SPEC is not published. Run "moai spec add DIR".');
  const folder = realPath(resolve(given));
  const files = markdownIn(folder).map(file => shownPath(root, file));
  if (files.length === 0)
    throw badInput(`${given} holds no Markdown files. Name the folder that holds the site's articles.`);
  const read = await eachFile(files, async file => readSiteFile(root, folder, resolve(root, file), type));
  const articles = articlesAmong(read.flatMap(({ value }) => (typeof value === 'object' ? [value] : [])));
  const outcomes = new Map<string | undefined, Imported>();
  for (let from = 0; from < articles.length; from += batchSize) {
    const batch = articles.slice(from, from + batchSize);
    const results = await importSources(project, batch, type.name);
    for (const [at, result] of results.entries()) outcomes.set(batch[at]?.path, result);
  }
  return read.map(({ file, value, error }) => {
    if (error) return { file, error };
    return { file, value: outcomes.get(file) ?? { outcome: value === 'draft' ? value : 'not an article' } };
  });
}

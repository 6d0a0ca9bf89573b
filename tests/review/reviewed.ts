import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { parseDraft } from '../../src/review/draft.ts';
import { readBundle } from '../../src/review/read-bundle.ts';
import { loadRubric } from '../../src/review/rubric.ts';
import { runChecks } from '../../src/review/run-checks.ts';
import { scratch } from '../support/scratch.ts';

interface Options {
  readonly files?: Record<string, string>;
  readonly name?: string;
  readonly body?: string;
  readonly signal?: AbortSignal;
}

/** A project with one draft, and a rubric whose checks are this line of YAML. */
export function underReview(
  text: string,
  checks = '',
  { files = {}, name = 'post.md', body = '', signal }: Options = {},
) {
  const root = scratch({ [name]: text, 'rubric.md': `---\nchecks: { ${checks} }\n---\n${body}`, ...files });
  for (const file of Object.keys(files).filter(each => each.endsWith('.sh')))
    chmodSync(join(root, file), 0o755);
  const bundle = readBundle(join(root, name), root);
  const rubric = loadRubric(root, 'rubric.md');
  return { root, bundle, draft: parseDraft(bundle), rubric, env: { PATH: process.env.PATH }, signal };
}

export const findingsOf = (...given: Parameters<typeof underReview>) => runChecks(underReview(...given));

export const quotesOf = async (...given: Parameters<typeof underReview>) =>
  (await findingsOf(...given)).map(({ quote }) => quote);

// Projects of a given size, with inputs to match.
import { join } from 'node:path';
import { openProject } from '../src/project/open-project.ts';
import { realisticSeeds, seedItems } from '../tests/support/seed.ts';
import { putDraft, technicalArticleOf } from './drafts.ts';
import type { Process } from './measure.ts';
import { newProject, plainEnv, put, timeMoai } from './scratch.ts';

export interface Size {
  readonly items: number;
  readonly articles: number;
  readonly draftBytes: number;
  readonly commandBytes: number;
}

export const sizes = {
  small: { items: 100, articles: 20, draftBytes: 9000, commandBytes: 40 },
  tenth: { items: 1000, articles: 200, draftBytes: 99_000, commandBytes: 10_000 },
  large: { items: 10_000, articles: 2000, draftBytes: 990_000, commandBytes: 100_000 },
} satisfies Record<string, Size>;

export interface Stocked {
  readonly cwd: string;
  readonly env: Record<string, string>;
  readonly size: Size;
  /** A draft that passes the checks, and a shell command that the guard allows. */
  readonly draft: string;
  readonly command: string;
  readonly importMs: number;
}

function shellCommandOf(bytes: number): string {
  const steps = [
    (n: number) => `grep -n "step ${n}" notes/${n}.md | head -3`,
    (n: number) => `mkdir -p out/${n} && cp notes/${n}.md out/${n}/`,
    (n: number) => `echo "$(date) ${n}" >> out/log.txt`,
    (n: number) => `git log --oneline -${n}`,
  ];
  let command = 'git status';
  for (let n = 1; command.length < bytes; n++) command += `\n${steps[n % steps.length]?.(n)}`;
  return command;
}

/** The text of a published article, from 1. */
export const publishedText = (n: number): string => technicalArticleOf(10_000 + n, 4000);

/** Returns the time that the import took. */
export function importArticles({ cwd, env }: Process, count: number): Promise<number> {
  for (let n = 1; n <= count; n++) put(cwd, `site/${n}.md`, publishedText(n));
  return timeMoai(['import', join(cwd, 'site')], { cwd, env });
}

/** `flags` are those of `moai init`. */
export async function stockedProject(
  size: Size,
  env = plainEnv(),
  flags = ['--agent', 'none'],
): Promise<Stocked> {
  const { cwd } = await newProject(env, ...flags);
  const project = openProject(cwd, env);
  await seedItems(project, realisticSeeds(size.items));
  await project.store.close();
  const importMs = await importArticles({ cwd, env }, size.articles);
  const draft = putDraft(cwd, 0, technicalArticleOf(0, size.draftBytes));
  return { cwd, env, size, draft, command: shellCommandOf(size.commandBytes), importMs };
}

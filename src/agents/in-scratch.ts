import { lstatSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { launchClaude } from '../claude/launch.ts';
import type { LaunchOptions, Outcome } from '../claude/launch-options.ts';
import { cannotDo, messageOf } from '../errors.ts';
import { draftLimit } from '../pipeline/bundle.ts';
import { decode } from '../text/decode.ts';
import { readRequired } from '../text/read-file.ts';
import { withWorkFolder } from './work-folder.ts';
import { writingRights } from './writing-rights.ts';

export interface ScratchJob<T> {
  readonly root: string;
  readonly itemId: number;
  readonly role: 'write' | 'fix' | 'plan';
  readonly systemPrompt: string;
  /** Puts the agent's files in the folder, and returns its task. */
  readonly prepare: (folder: string) => string;
  /** Reads what it wrote, and throws if that is of no use. `refused` are the files that it was kept from. */
  readonly collect: (folder: string, refused: readonly string[]) => T;
}

async function runIn<T>(folder: string, job: ScratchJob<T>, options: LaunchOptions): Promise<Outcome<T>> {
  const { costUsd, failure, transcript } = await launchClaude(
    {
      ...writingRights(realpathSync(job.root), folder, options.env),
      systemPrompt: job.systemPrompt,
      message: [{ type: 'text', text: job.prepare(folder) }],
    },
    options,
  );
  if (failure) return { ok: false, failure, costUsd };
  const refused = (transcript.result?.permission_denials ?? []).map(({ tool_input }) =>
    resolve(job.root, String(tool_input.file_path)),
  );
  try {
    return { ok: true, value: job.collect(folder, refused), costUsd };
  } catch (error) {
    return { ok: false, failure: { kind: 'error', message: messageOf(error) }, costUsd };
  }
}

/** Runs an agent that has no shell, reads the project, and writes only in a scratch folder. Its reply is not used. */
export async function runInScratch<T>(job: ScratchJob<T>, options: LaunchOptions): Promise<Outcome<T>> {
  try {
    return await withWorkFolder(job, folder => runIn(folder, job, options));
  } catch (error) {
    // Broken settings or a full disk are no fault of the item's.
    return { ok: false, failure: { kind: 'unavailable', message: messageOf(error) }, costUsd: 0 };
  }
}

/** Otherwise an agent that was locked out would look like one that chose to write nothing. */
export function requireAccess(agent: string, files: readonly string[], refused: readonly string[]): void {
  if (!files.some(file => refused.includes(file))) return;
  throw cannotDo(
    `Claude Code's settings keep the ${agent} from its own files. Narrow the deny rule that covers .moai/work/.`,
  );
}

/** The text of a file that an agent may have left. */
export function readLeft(path: string, label: string): string | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw cannotDo(`${label} is no longer a plain file.`);
  if (stats.size > draftLimit.bytes) throw cannotDo(`${label} is over the limit of ${draftLimit.name}.`);
  return decode(readRequired(path, { label }), label);
}

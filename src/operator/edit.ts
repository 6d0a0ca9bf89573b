import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { badInput, cannotDo, MoaiError, messageOf } from '../errors.ts';
import { requireDecidable } from '../pipeline/decisions.ts';
import { currentVersion, type Item } from '../pipeline/item.ts';
import type { Project } from '../project/open-project.ts';
import { metaPathOf } from '../review/read-bundle.ts';
import { reworked } from '../steps/rework.ts';
import { readItem } from '../store/items.ts';
import { readVersion } from '../store/versions.ts';
import { readRequired } from '../text/read-file.ts';
import { decide } from './decide.ts';

async function runEditor(env: NodeJS.ProcessEnv, file: string): Promise<void> {
  const editor = env.VISUAL || env.EDITOR || 'vi';
  // The variable is a shell command, such as `code --wait`. The file's name is never part of that text.
  // Ctrl-C is the editor's to handle, so the shell around it lets that pass.
  const child = spawn('/bin/sh', ['-c', `trap : INT QUIT; ${editor} "$1"`, 'sh', file], {
    stdio: 'inherit',
    env,
  });
  const [code, signal] = await once(child, 'exit');
  if (code === 127)
    throw cannotDo(`The editor "${editor}" was not found. Set EDITOR to one that is installed.`);
  if (code !== 0)
    throw cannotDo(
      `The editor "${editor}" ended with ${signal ?? `status ${code}`}, so nothing was changed.`,
    );
}

/** Hands the terminal to the person's editor. What they save becomes a new version; undefined if they change nothing. */
export async function edit(project: Project, id: number, part: 'draft' | 'meta'): Promise<Item | undefined> {
  const { store, root, env } = project;
  const item = (await readItem(store, id)).value;
  requireDecidable(item, 'edit');
  if (item.spec && part === 'meta')
    throw badInput(`Item ${id} is a SPEC, which has no metadata. Edit its text.`);
  const bundle = await readVersion(store, currentVersion(item));
  const before = bundle[part] ?? Buffer.alloc(0);
  const folder = mkdtempSync(join(tmpdir(), 'moai-edit-'));
  const draftFile = join(folder, basename(bundle.name));
  const file = part === 'draft' ? draftFile : metaPathOf(draftFile);
  writeFileSync(file, before);

  let unsaved = false;
  try {
    const fault = await runEditor(env, file).catch((error: unknown) => error);
    const after = readRequired(file);
    unsaved = !after.equals(before);
    if (fault) throw fault;
    if (!unsaved) return undefined;
    const { version, writes } = reworked(root, item, bundle, { ...bundle, [part]: after }, 'edit');
    const edited = await decide(
      project,
      { id },
      { type: 'edit', version, base: item.versions.length },
      { writes },
    );
    unsaved = false;
    return edited;
  } catch (error) {
    if (!unsaved) throw error;
    throw new MoaiError(
      `${messageOf(error)} Your text is kept in ${file}`,
      error instanceof MoaiError ? error.exitCode : 3,
    );
  } finally {
    if (!unsaved) rmSync(folder, { recursive: true, force: true });
  }
}

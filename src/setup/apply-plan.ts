import { rmSync } from 'node:fs';
import { cannotDo, messageOf } from '../errors.ts';
import { paths } from '../project/paths.ts';
import { replaceFile } from '../project/replace-file.ts';
import { createFileStore } from '../store/file/create.ts';
import { readOptional } from '../text/read-file.ts';
import { missingFolders, type PlannedFile } from './planned-file.ts';

const stopSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** What puts this file, and any folder that it needs, back as it is now. */
function undoFor({ path }: PlannedFile): () => void {
  const before = readOptional(path);
  const made = missingFolders(path).at(0) ?? path;
  return () => {
    if (!before) rmSync(made, { recursive: true, force: true });
    else if (!readOptional(path)?.equals(before)) replaceFile(path, before);
  };
}

function write(file: PlannedFile & { action: 'create' | 'update' | 'remove' }, isFirst: boolean): void {
  if (file.action === 'remove') rmSync(file.path);
  else if (file.content === 'store') createFileStore(file.path, { isFirst });
  else replaceFile(file.path, file.content);
}

/** Makes every change, or none. */
export function applyPlan(plan: readonly PlannedFile[]): void {
  const isFirst = plan.some(({ name, action }) => name === paths.pipeline && action === 'create');
  const undos: (() => void)[] = [];
  // With a listener, a signal cannot end the process between two files.
  const finishFirst = () => {};
  for (const signal of stopSignals) process.on(signal, finishFirst);
  try {
    for (const file of plan) {
      if (file.action === 'keep') continue;
      undos.unshift(undoFor(file));
      write(file, isFirst);
    }
  } catch (error) {
    for (const undo of undos) undo();
    throw cannotDo(`${messageOf(error)} Nothing was changed.`, error);
  } finally {
    for (const signal of stopSignals) process.off(signal, finishFirst);
  }
}

import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

export function isProgram(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * PATH for what runs outside the sandbox. Folders that an agent can write come last, and relative ones are left out,
 * so that no file in the project stands in for a program.
 */
export function trustedPath(env: NodeJS.ProcessEnv, writable: readonly string[] = []): string {
  const tops = [...writable, env.VIRTUAL_ENV ?? []].flat();
  const isOpen = (folder: string) =>
    folder.includes('/node_modules/') || tops.some(top => folder.startsWith(`${top}/`));
  const folders = (env.PATH ?? '').split(delimiter).filter(folder => isAbsolute(folder));
  return folders.sort((a, b) => Number(isOpen(a)) - Number(isOpen(b))).join(delimiter);
}

export const placesOnPath = (name: string, env: NodeJS.ProcessEnv): string[] =>
  (env.PATH ?? '')
    .split(delimiter)
    .filter(folder => isAbsolute(folder))
    .map(folder => join(folder, name));

export const findProgram = (name: string, env: NodeJS.ProcessEnv): string | undefined =>
  placesOnPath(name, { PATH: trustedPath(env) }).find(isProgram);

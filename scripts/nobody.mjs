// Root may write anywhere, and Claude Code refuses it bypassPermissions, so some checks run as nobody.
import { spawnSync } from 'node:child_process';
import { copyFileSync, symlinkSync } from 'node:fs';

/** Options for `spawn`. Any other user stays who they are. */
export const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

/**
 * Puts Node where that user can run it. A copy comes second, since some builds need the libraries beside them.
 * @param {string} path
 */
export function placeNode(path) {
  const runsInPlace = spawnSync(process.execPath, ['--version'], { ...nobody, cwd: '/' }).status === 0;
  (runsInPlace ? symlinkSync : copyFileSync)(process.execPath, path);
  return path;
}

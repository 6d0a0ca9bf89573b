import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** How long a browser has to start and read the file. */
const patienceMs = 60_000;

/**
 * Every user can read a command's arguments, so the browser is given a private file that leads to the address.
 * Returns the way to remove that file.
 */
export function openBrowser(url: string, env: NodeJS.ProcessEnv, onFailure: () => void): () => void {
  const folder = mkdtempSync(join(tmpdir(), 'moai-web-'));
  const file = join(folder, 'open.html');
  const remove = () => rmSync(folder, { recursive: true, force: true });
  writeFileSync(file, `<!doctype html><meta http-equiv="refresh" content="0;url=${url}">\n`, { mode: 0o600 });
  setTimeout(remove, patienceMs).unref();

  function fail() {
    remove();
    onFailure();
  }

  // Detached, so that Ctrl-C here does not close the browser.
  spawn(process.platform === 'darwin' ? 'open' : 'xdg-open', [file], { env, stdio: 'ignore', detached: true })
    .on('error', fail)
    .on('exit', code => code && fail())
    .unref();
  return remove;
}

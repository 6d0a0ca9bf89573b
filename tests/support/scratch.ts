import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

export function writeFiles(root: string, files: Record<string, string | Buffer>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

/** A folder with these files in it, removed when the test ends. */
export function scratch(files: Record<string, string | Buffer> = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'moai-test-')));
  // A client that is still dying may write there once more, so a removal that fails is begun again.
  onTestFinished(() => vi.waitFor(() => rmSync(root, { recursive: true, force: true }), { timeout: 10_000 }));
  writeFiles(root, files);
  return root;
}

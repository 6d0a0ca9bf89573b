import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { paths } from '../project/paths.ts';
import { rescueProposals } from '../project/proposal-files.ts';

function remove(folder: string): void {
  rescueProposals(folder);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/**
 * Lends a new folder under `.moai/work/ID/`. Each attempt has its own, so an agent that is still dying cannot write
 * into the next one's; the folders of the role's killed attempts are removed first.
 */
export async function withWorkFolder<T>(
  { root, itemId, role }: { readonly root: string; readonly itemId: number; readonly role: string },
  use: (folder: string) => Promise<T>,
): Promise<T> {
  const parent = join(realpathSync(root), paths.work, String(itemId));
  mkdirSync(parent, { recursive: true });
  for (const name of readdirSync(parent)) if (name.startsWith(`${role}-`)) remove(join(parent, name));
  const folder = mkdtempSync(join(parent, `${role}-`));
  try {
    return await use(folder);
  } finally {
    remove(folder);
    try {
      rmdirSync(parent);
    } catch {
      // It holds something else of the item's.
    }
  }
}

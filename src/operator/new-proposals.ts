import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Ask } from '../pipeline/ask.ts';
import type { Project } from '../project/open-project.ts';
import { findProposals } from '../project/proposal-files.ts';
import type { Proposal } from '../steps/constitution/proposal.ts';
import { scan } from '../store/commits.ts';
import { keys } from '../store/keys.ts';

function holds(path: string, text: string | undefined): boolean {
  if (!text) return false;
  try {
    const stats = lstatSync(path);
    return stats.isFile() && stats.size === Buffer.byteLength(text) && readFileSync(path, 'utf8') === text;
  } catch {
    // Collecting it says what is wrong with it.
    return false;
  }
}

/**
 * Whether the proposals on disk may differ from those in the inbox. Collecting them loads the readers of the whole
 * configuration, which would take "moai status" half as long again.
 */
export async function mayHaveNewProposals({ root, store }: Project): Promise<boolean> {
  const asked = new Map<string, string>();
  for await (const { value } of scan<Ask<Proposal>>(store, { prefix: keys.ask('') })) {
    const { kind, data } = value;
    if (kind === 'proposal' && data.machine === store.machine) asked.set(data.source, data.text);
  }
  const files = findProposals(root);
  return (
    files.length !== asked.size || !files.every(({ source }) => holds(join(root, source), asked.get(source)))
  );
}

// Tells a project's database from another's, by the commit with which its git repository began. The database records
// that commit, and a checkout that has it notes so in its departure mark, which spares later commands a call of git.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cannotDo } from '../errors.ts';
import { departureMark } from '../store/departure.ts';
import { keys } from '../store/keys.ts';
import { isEmpty } from '../store/pages.ts';
import type { Store } from '../store/store.ts';
import { readOptional } from '../text/read-file.ts';
import { paths } from './paths.ts';

interface Checkout {
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;
}

const markOf = (root: string) => departureMark(join(root, paths.store));

/** Undefined if git fails, or is not installed. */
async function askGit({ root, env }: Checkout, ...args: string[]): Promise<string | undefined> {
  const { git } = await import('../workspace/git.ts');
  return git({ cwd: root, env }, ...args).catch(() => undefined);
}

/** Undefined outside a repository, before its first commit, and in a shallow clone. */
async function firstCommitOf(checkout: Checkout): Promise<string | undefined> {
  if ((await askGit(checkout, 'rev-parse', '--is-shallow-repository')) !== 'false') return undefined;
  return askGit(checkout, 'rev-list', '--max-parents=0', '--first-parent', 'HEAD');
}

function note(root: string, commit: string): void {
  try {
    mkdirSync(join(root, paths.state), { recursive: true });
    writeFileSync(markOf(root), `${commit}\n`);
  } catch {
    // The folder is read-only, so git is asked again next time.
  }
}

/** Makes a database that names no repository yet this project's own. */
export async function claimDatabase(checkout: Checkout, store: Store): Promise<void> {
  const commit = !(await store.get(keys.firstCommit)) && (await firstCommitOf(checkout));
  if (!commit) return;
  const claim = { expect: { [keys.firstCommit]: 0 }, writes: { [keys.firstCommit]: commit } };
  if ((await store.commit(claim)) !== undefined) note(checkout.root, commit);
}

/** Refuses another project's database, and an empty one where this checkout has known its own. */
export async function refuseForeignDatabase(
  checkout: Checkout,
  database: Store,
  name: string,
): Promise<void> {
  const mark = markOf(checkout.root);
  const noted = readOptional(mark)?.toString().trim();
  const recorded = (await database.get<string>(keys.firstCommit))?.value;
  if (recorded === undefined) {
    if (!noted || !(await isEmpty(database))) return;
    throw cannotDo(
      `The store ${name} is empty, so it is not this project's. Check MOAI_STORE_URL. To start afresh there, not knowing what was sent, delete ${mark}.`,
    );
  }
  if (recorded === noted) return;
  const isOwn = (await askGit(checkout, 'cat-file', '-e', '--end-of-options', recorded)) !== undefined;
  if (isOwn) return note(checkout.root, recorded);
  if (!noted && !(await firstCommitOf(checkout))) return;
  throw cannotDo(
    `The store ${name} holds another project, whose repository began with a commit that this one lacks. Check MOAI_STORE_URL. If it is this project, and its history was rewritten, put ${recorded} in ${mark}.`,
  );
}

// A database that is not the project's would hide what its file store knows was sent.
import { existsSync } from 'node:fs';
import { cannotDo } from '../errors.ts';
import { departureMark } from './departure.ts';
import { keys } from './keys.ts';
import { isEmpty } from './pages.ts';
import { openPlace } from './place.ts';
import type { Store } from './store.ts';

/** Refuses a database while the project's file store has not moved, and an empty one after it has. */
export async function refuseStrandedFile(path: string, database: Store, name: string): Promise<void> {
  if (!existsSync(path)) return;
  const isBlank = await isEmpty(database);
  if (!isBlank && existsSync(departureMark(path))) return;
  const file = openPlace({ path });
  const [seal, isUnused] = await Promise.all([file.get(keys.seal), isEmpty(file)]).finally(() =>
    file.close(),
  );
  if (isUnused || (seal && !isBlank)) return;
  if (seal)
    throw cannotDo(`The store ${name} is empty, so this project did not move there. Check MOAI_STORE_URL.`);
  const fix = isBlank
    ? `Run "moai store copy ${path} env:MOAI_STORE_URL", or unset MOAI_STORE_URL.`
    : 'Unset MOAI_STORE_URL, or, if that database holds this same project, move the file aside.';
  throw cannotDo(`This project is kept in ${path}, and has not moved to ${name}. ${fix}`);
}

import { realpathSync } from 'node:fs';
import { isProgram, placesOnPath } from '../../system/find-program.ts';
import { packagePath } from '../package-files.ts';
import { failed, ok, type Patient, type Result, warning } from './check.ts';

/** A version manager's or pnpm's stand-in may well lead to this moai. Only running it would tell. */
const mayBeShim = (path: string) => /\/(shims|\.volta|pnpm|node_modules\/\.bin)\//.test(path);

export function checkPath({ env }: Patient): Result {
  const own = realpathSync(packagePath('dist/cli.js'));
  const found = placesOnPath('moai', env).filter(isProgram);
  const other = found.find(path => realpathSync(path) !== own);
  if (found.length === 0) {
    return warning(
      'There is no "moai" on PATH, so agents cannot run "moai submit".',
      `Link ${own} into a folder on PATH, as "moai".`,
    );
  }
  if (!other) return ok('This is the only moai on PATH.');
  const fix = `Remove or rename it, or put ${own} before it on PATH, as "moai".`;
  if (other !== found[0])
    return warning(`Another moai comes later on PATH: ${other}.`, 'Remove it if you do not use it.');
  if (mayBeShim(other)) return warning(`"moai" on PATH is ${other}, which may start another program.`, fix);
  return failed(`"moai" on PATH is another program, which agents would run: ${other}.`, fix);
}

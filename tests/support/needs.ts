import type { TestContext } from 'vitest';
import { findProgram } from '../../src/system/find-program.ts';
import { sandboxObstacle } from '../../src/workspace/sandbox-support.ts';
import { postgresPrograms } from './postgres.ts';

function lacks({ skip }: Pick<TestContext, 'skip'>, cause: string): never {
  if (process.env.CI === 'true') throw new Error(`This test cannot run: ${cause}. See .ci/run.`);
  return skip(cause);
}

/** The path of a system program. Where it is missing the test is skipped, but in CI it fails. */
export const needs = (context: Pick<TestContext, 'skip'>, program: string): string =>
  findProgram(program, process.env) ?? lacks(context, `${program} is not installed`);

export function needsPostgres(context: Pick<TestContext, 'skip'>): void {
  if (!postgresPrograms()) lacks(context, 'PostgreSQL is not installed');
}

export function needsSandbox(context: Pick<TestContext, 'skip'>): void {
  const cause = process.platform === 'linux' ? sandboxObstacle(process.env)?.cause : 'it needs Linux';
  if (cause) lacks(context, cause);
}

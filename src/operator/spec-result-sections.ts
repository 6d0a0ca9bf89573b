// The order in which a branch is read. The cheapest way to pass a check is to change it, so such changes lead.
import { posix } from 'node:path';
import type { Change } from '../workspace/repository.ts';
import { isRunByGit, runByGitHeading } from '../workspace/run-by-git.ts';

interface Layout {
  readonly withheld: readonly Change[];
  /** Where the project lies in its repository. */
  readonly prefix: string;
  readonly specFolder: string;
  readonly commands: readonly string[];
}

const testPath =
  /(^|\/)(tests?|specs?|__tests__|__snapshots__|e2e|testdata|fixtures)\/|(^|[/._-])(tests?|spec)[._-][^/]*$|[a-z]Tests?\.\w+$/;

/** Files that say what a check command does. */
const checkSettings =
  /(^|\/)(package\.json|Makefile|justfile|pyproject\.toml|setup\.cfg|(tox|pytest|mypy)\.ini|conftest\.py|Cargo\.toml|tsconfig[^/]*\.json|biome\.jsonc?|\.?(eslint|jest|vite|vitest|mocha|playwright|ruff|golangci|npm)(rc[^/]*|\.[^/]+))$|^\.(github\/workflows|ci)\//;

export function diffSections(changes: readonly Change[], { withheld, prefix, specFolder, commands }: Layout) {
  const named = new Set(
    commands.flatMap(command => command.split(/[\s"'=;&|]+/)).map(word => posix.join(prefix, word)),
  );
  const isPlan = (path: string) => path.startsWith(`${prefix}${specFolder}/`);
  const isCheck = ({ kind, path }: Change) =>
    !isPlan(path) &&
    (checkSettings.test(path) || (kind !== 'added' && (testPath.test(path) || named.has(path))));
  const sections: readonly (readonly [string, (change: Change) => boolean])[] = [
    ['Changes to the constitution, which a merge leaves out', change => withheld.includes(change)],
    [runByGitHeading, isRunByGit],
    ['Changes to existing tests and check scripts', isCheck],
    ['Code, new tests and documentation', ({ path }) => !isPlan(path)],
    ["The SPEC's own files", () => true],
  ];
  const places = changes.map(change => sections.findIndex(([, holds]) => holds(change)));
  return sections
    .map(([heading], at) => ({
      heading,
      paths: changes.filter((_, index) => places[index] === at).map(({ path }) => path),
    }))
    .filter(({ paths }) => paths.length > 0);
}

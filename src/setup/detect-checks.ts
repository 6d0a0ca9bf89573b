import { type Signs, signsIn } from './project-signs.ts';

const lockFiles = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };

/** A script that cannot pass, never ends or rewrites files is no check. */
const unfit = /no test specified|--watch(All)?(?![\w=])|--fix\b|--write\b/;

function nodeChecks({ has, manifest }: Signs): string[] {
  const manager = Object.entries(lockFiles).find(([file]) => has(file))?.[1] ?? 'npm';
  const scripts = manifest('scripts');
  return ['typecheck', 'lint', 'test']
    .filter(name => typeof scripts[name] === 'string' && !unfit.test(scripts[name]))
    .map(name => (manager === 'npm' && name === 'test' ? 'npm test' : `${manager} run ${name}`));
}

function pythonChecks({ has, text }: Signs): string[] {
  const runner = (has('uv.lock') && 'uv run ') || (has('poetry.lock') && 'poetry run ') || '';
  const tools = [
    { command: 'ruff check .', named: /\bruff\b/, files: ['ruff.toml', '.ruff.toml'] },
    { command: 'pytest', named: /\bpytest\b/, files: ['pytest.ini', 'conftest.py'] },
  ];
  return tools
    .filter(({ named, files }) => named.test(text('pyproject.toml')) || has(...files))
    .map(({ command }) => runner + command);
}

/** The commands with which this project already checks itself. */
export function detectChecks(root: string): string[] {
  const signs = signsIn(root);
  const checks = [
    ...nodeChecks(signs),
    // Hugo keeps its themes in a go.mod, with no Go code to test.
    ...(signs.has('go.mod') && !signs.has('content') ? ['go vet ./...', 'go test ./...'] : []),
    ...(signs.has('Cargo.toml') ? ['cargo test'] : []),
    ...pythonChecks(signs),
  ];
  return checks.length === 0 && /^test\s*:(?!=)/m.test(signs.text('Makefile')) ? ['make test'] : checks;
}

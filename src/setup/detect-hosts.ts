import { signsIn } from './project-signs.ts';

const registries = [
  { files: ['package.json'], hosts: ['registry.npmjs.org'] },
  { files: ['yarn.lock'], hosts: ['registry.yarnpkg.com'] },
  { files: ['pyproject.toml', 'requirements.txt'], hosts: ['pypi.org', 'files.pythonhosted.org'] },
  { files: ['go.mod'], hosts: ['proxy.golang.org', 'sum.golang.org'] },
  { files: ['Cargo.toml'], hosts: ['index.crates.io', 'static.crates.io'] },
  { files: ['Gemfile'], hosts: ['rubygems.org', 'index.rubygems.org'] },
];

/** The hosts that this project's packages come from. */
export function detectHosts(root: string): string[] {
  const { has, text } = signsIn(root);
  const own = text('.npmrc').match(
    /(?<=^\s*(?:@[\w.-]+:)?registry\s*=\s*"?https?:\/\/)[\w.-]+(?=(:\d+)?(\/|"|\s|$))/gm,
  );
  return [
    ...new Set([...registries.flatMap(({ files, hosts }) => (has(...files) ? hosts : [])), ...(own ?? [])]),
  ];
}

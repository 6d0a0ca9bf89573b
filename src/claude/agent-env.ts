/** What publishes or opens the store. moai itself needs these; no agent and no outside check does. */
const publishing = [
  /^(MASTODON|BLUESKY|BSKY|TWITTER|QIITA|ZENN|DEVTO)_/,
  /^X_.*(TOKEN|KEY|SECRET|PASSWORD)/,
  /^(GITHUB|GH|GITLAB)_.*(TOKEN|PAT)$/,
  /^(NPM|NODE_AUTH|CARGO_REGISTRY|UV_PUBLISH)_TOKEN$|^TWINE_PASSWORD$/,
  /^PG[A-Z]+$|^MOAI_STORE_URL$/,
  /^(SSH_AUTH_SOCK|SSH_ASKPASS|GIT_ASKPASS)$/,
  /WEBHOOK/,
];

export interface Secrets {
  /** More variables to withhold, from pipeline.yaml. */
  readonly secrets?: readonly string[];
}

export function isSecret(name: string, { secrets = [] }: Secrets): boolean {
  const upper = name.toUpperCase();
  return (
    publishing.some(pattern => pattern.test(upper)) || secrets.some(each => each.toUpperCase() === upper)
  );
}

/** The environment of everything that moai starts, other than a destination. */
export const agentEnv = (env: NodeJS.ProcessEnv, config: Secrets): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !isSecret(name, config)));

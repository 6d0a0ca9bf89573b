/** What the sandbox leaves to an agent, and to the code that it wrote. Paths are absolute and literal. */
export interface Bounds {
  /** All else is read-only. */
  readonly writable: readonly string[];
  /** Even inside a writable folder. */
  readonly readOnly: readonly string[];
  readonly hidden: readonly string[];
  /** All that can be reached. `*.example.com` covers subdomains. */
  readonly hosts: readonly string[];
}

const caches = 'npm_config_cache YARN_CACHE_FOLDER PIP_CACHE_DIR UV_CACHE_DIR GOCACHE GOMODCACHE';

/** For a shell in the sandbox. The user's own caches are read-only there, or an agent could poison them. */
export const cacheExports = `export ${caches.replace(/\w+/g, '$&="$TMPDIR/$&"')}`;

/** The line of pipeline.yaml that a blocked host lacks. */
export const blockedHost = (host: string): string =>
  `The sandbox blocked ${host}. To allow it, a person adds "- ${host}" under sandbox.hosts in .moai/config/pipeline.yaml.`;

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

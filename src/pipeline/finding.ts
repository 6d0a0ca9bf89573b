/** One thing that is wrong with a draft. */
export interface Finding {
  /** The rubric item, or the key of the machine check. */
  readonly item: string;
  /** What is wrong, with the suggested fix where there is one. */
  readonly message: string;
  /** The draft's own words. */
  readonly quote?: string;
  /** Counted from 1 in the draft file, front matter included. */
  readonly line?: number;
  /** The field at fault: `title` in the front matter, or `meta.hypothesis` in the internal metadata. */
  readonly field?: string;
}

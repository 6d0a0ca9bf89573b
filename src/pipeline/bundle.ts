/** A local image that a draft shows. */
export interface Image {
  /** The draft's reference, decoded and without a query or fragment: `./a.png`, `/images/a.png`. */
  readonly ref: string;
  /** Where it was found, relative to the project's root, with forward slashes. */
  readonly path: string;
  readonly bytes: Buffer;
}

/** The bytes of one version of a draft: all that is reviewed. */
export interface Bundle {
  /** The name that it is published under: `post.md`, or `my-post/index.md` for a page bundle. */
  readonly name: string;
  readonly draft: Buffer;
  /** `NAME.meta.yaml`: reviewed, never published. */
  readonly meta?: Buffer;
  readonly images: readonly Image[];
}

export const draftLimit = { bytes: 1024 * 1024, name: '1 MB' };

/** The fields that a site's tool writes back into an article, such as `id` and `updated_at`. */
export type Marks = Readonly<Record<string, string | number>>;

/** A draft's marks, and one hash for all the rest of it. */
export interface Essence {
  readonly rest: string;
  readonly marks: Marks;
}

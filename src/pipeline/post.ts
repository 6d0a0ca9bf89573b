import { decode } from '../text/decode.ts';
import { splitFrontMatter } from '../text/front-matter.ts';
import { rasterFormat } from '../text/image-format.ts';
import { postTextOf } from '../text/post-text.ts';
import type { Bundle } from './bundle.ts';

export interface Attachment {
  /** The draft's reference to it. */
  readonly ref: string;
  readonly alt: string;
  readonly bytes: Buffer;
  /** Absent for a format that no service takes. */
  readonly format?: string;
}

/** A draft as Mastodon, Bluesky and X get it. */
export interface Post {
  /** Plain text. */
  readonly text: string;
  readonly images: readonly Attachment[];
  /** Link targets that mean something only on a site, such as `/about`. */
  readonly localLinks: readonly string[];
}

/** It depends on the reviewed bytes and on nothing else. */
export function postOf(bundle: Bundle): Post {
  const source = decode(bundle.draft, bundle.name);
  const { bodyStart } = splitFrontMatter(source, bundle.name);
  const { text, shown, localLinks } = postTextOf({ text: source, bodyStart });
  const images = shown.flatMap(({ ref, alt }) => {
    const bytes = bundle.images.find(image => image.ref === ref)?.bytes;
    return bytes ? [{ ref, alt, bytes, format: rasterFormat(bytes) }] : [];
  });
  return { text, images, localLinks };
}

import { isUtf8 } from 'node:buffer';
import type { ContentBlock } from '../../claude/launch-arguments.ts';
import type { Image } from '../../pipeline/bundle.ts';
import { rasterFormat } from '../../text/image-format.ts';
import { section } from '../prompt-section.ts';

// The API takes 5 MB an image and 32 MB a request, in base64, and only smaller pictures once there are over 20.
const inlineLimits = { imageBytes: 3_750_000, totalBytes: 18_000_000, count: 20, svgBytes: 20_000 };

function formatOf({ bytes }: Image): string | undefined {
  return rasterFormat(bytes) ?? (bytes.includes('<svg') && isUtf8(bytes) ? 'svg' : undefined);
}

/** Shows each image inline where that is possible, or else as a file, or else says that it cannot be seen. */
export function presentImages(images: readonly Image[], canRead: boolean) {
  const blocks: ContentBlock[] = [];
  const files = new Map<string, Buffer>();
  const say = (text: string) => blocks.push({ type: 'text', text });
  let inlineBytes = 0;
  for (const [index, image] of images.entries()) {
    const { ref, bytes } = image;
    const format = formatOf(image);
    const label = `Image ${JSON.stringify(ref)}`;
    const fits =
      index < inlineLimits.count &&
      bytes.length <= (format === 'svg' ? inlineLimits.svgBytes : inlineLimits.imageBytes) &&
      inlineBytes + bytes.length <= inlineLimits.totalBytes;
    if (format && fits) {
      inlineBytes += bytes.length;
      say(format === 'svg' ? section('image', bytes.toString(), ref) : `${label}:`);
      if (format === 'svg') continue;
      const source = {
        type: 'base64',
        media_type: `image/${format}`,
        data: bytes.toString('base64'),
      } as const;
      blocks.push({ type: 'image', source });
    } else if (format && canRead) {
      const file = `image-${index + 1}.${format}`;
      files.set(file, bytes);
      say(`${label} is in the file ${file}. Read it.`);
    } else {
      say(`${label} exists (${bytes.length} bytes), but cannot be shown to you.`);
    }
  }
  return { blocks, files };
}

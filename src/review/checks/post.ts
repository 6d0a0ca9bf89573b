// What a service would refuse, or show wrongly, found before the post is due.
import { type Attachment, type Post, postOf } from '../../pipeline/post.ts';
import type { Destination, DestinationTo } from '../../project/config/destination.ts';
import type { Check, Fault } from './fault.ts';

type Social = DestinationTo<'mastodon' | 'bluesky' | 'x'>;

interface Limits {
  readonly name: string;
  readonly imageBytes: number;
  readonly altLength?: number;
  /** It takes an animation as a video, which shares a post with nothing. */
  readonly gifAlone?: true;
  /** It serves the file as it was uploaded. */
  readonly keepsExif?: true;
}

const mostImages = 4;
const limits: Record<Social['to'], Limits> = {
  mastodon: { name: 'Mastodon', imageBytes: 16 * 2 ** 20, altLength: 1500 },
  bluesky: { name: 'Bluesky', imageBytes: 2_000_000, keepsExif: true },
  x: { name: 'X', imageBytes: 5 * 2 ** 20, altLength: 1000, gifAlone: true },
};

export const isSocial = (destination: Destination): destination is Social => destination.to in limits;

/** Whether the first directory of the image's Exif data points to GPS data. */
function holdsPlace(bytes: Buffer): boolean {
  const header = /(?:Exif\0\0|eXIf|EXIF.{4})(?=II\*\0|MM\0\*)/s.exec(bytes.toString('latin1'));
  if (!header) return false;
  const tiff = bytes.subarray(header.index + header[0].length);
  const read = tiff[0] === 0x49 ? 'readUIntLE' : 'readUIntBE';
  const number = (at: number, size: number) => (at + size > tiff.length ? 0 : tiff[read](at, size));
  const first = number(4, 4);
  return Array.from({ length: number(first, 2) }, (_, entry) => number(first + 2 + 12 * entry, 2)).includes(
    0x8825,
  );
}

function* imageFaults(
  { ref, alt, bytes, format }: Attachment,
  alone: boolean,
  service: Limits,
): Generator<Fault> {
  const { name, imageBytes, altLength = Infinity } = service;
  if (!format) {
    yield {
      en: `${ref} cannot be posted. Use a PNG, JPEG, GIF or WebP image.`,
      ja: `${ref} は投稿できません。PNG、JPEG、GIF、WebP の画像を使ってください。`,
    };
  }
  if (bytes.length > imageBytes) {
    yield {
      en: `${ref} has ${bytes.length} bytes, and ${name} takes ${imageBytes}. Make it smaller.`,
      ja: `${ref} は${bytes.length}バイトで、${name}の上限は${imageBytes}です。小さくしてください。`,
    };
  }
  if ([...alt].length > altLength) {
    yield {
      en: `The alt text of ${ref} is over the ${altLength} characters that ${name} takes. Shorten it.`,
      ja: `${ref} の代替テキストが${name}の上限（${altLength}文字）を超えています。短くしてください。`,
    };
  }
  if (format === 'gif' && service.gifAlone && !alone) {
    yield {
      en: `${name} takes a GIF only as a post's one image. Remove ${ref} or the others.`,
      ja: `${name}ではGIFをほかの画像と一緒に投稿できません。${ref} かほかの画像を外してください。`,
    };
  }
  if (service.keepsExif && holdsPlace(bytes)) {
    yield {
      en: `${ref} records where it was taken, and ${name} would publish that. Remove its location data.`,
      ja: `${ref} には位置情報があり、${name}ではそのまま公開されます。位置情報を削除してください。`,
    };
  }
}

function* postFaults({ text, images, localLinks }: Post): Generator<Fault> {
  if (text === '' && images.length === 0) {
    yield {
      en: 'There is nothing to post. Write the text in the body.',
      ja: '投稿する内容がありません。本文を書いてください。',
    };
  }
  if (images.length > mostImages) {
    yield {
      en: `The post has ${images.length} images, and the limit is ${mostImages}. Remove some.`,
      ja: `画像が${images.length}枚あり、上限は${mostImages}枚です。減らしてください。`,
    };
  }
  for (const target of localLinks) {
    yield {
      en: `The link to "${target}" leads nowhere in a post. Write the whole address, with https://.`,
      ja: `「${target}」へのリンクは投稿では開けません。https:// から書いてください。`,
      ...(target && { quote: target }),
    };
  }
}

export const post: Check = ({ bundle, destinations = [] }) => {
  const services = destinations.filter(isSocial).map(({ to }) => limits[to]);
  if (services.length === 0) return [];
  const posted = postOf(bundle);
  const alone = posted.images.length === 1;
  const ofImages = services.flatMap(service =>
    posted.images.flatMap(image => [...imageFaults(image, alone, service)]),
  );
  return [...postFaults(posted), ...ofImages];
};

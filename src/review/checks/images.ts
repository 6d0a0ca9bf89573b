import { imageFile, imageRefsOf } from '../image-refs.ts';
import type { Check, Wording } from './fault.ts';

const missing = (ref: string): Wording => ({
  en: `The image ${ref} is not in the project or the draft's folder. Add the file, or correct the path.`,
  ja: `画像 ${ref} がプロジェクトにも原稿のフォルダーにもありません。ファイルを置くか、パスを直してください。`,
});

const notAnImage = (ref: string): Wording => ({
  en: `${ref} is shown as an image, but is not an image file. Name one, such as a .png or .jpg.`,
  ja: `${ref} は画像ファイルではありません。.png や .jpg などの画像を指定してください。`,
});

export const images: Check = ({ draft, bundle }) => {
  const present = new Set(bundle.images.map(({ ref }) => ref));
  return imageRefsOf(draft)
    .filter(({ ref }) => !present.has(ref))
    .map(({ ref, place }) => ({ ...(imageFile.test(ref) ? missing(ref) : notAnImage(ref)), ...place() }));
};

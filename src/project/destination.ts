import { homedir } from 'node:os';
import { relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { realPath } from './real-path.ts';

/** `path` is relative to the project's root, or absolute. */
export type Destination = { readonly to: 'folder'; readonly path: string };

const toolFolders = ['.moai', '.claude', '.git'];

/** A draft published among the files that judge drafts could change how the next one is judged. */
function isReserved(root: string, path: string): boolean {
  const written = resolve(root, path);
  return [relative(root, written), relative(realPath(root), realPath(written))].some(route => {
    // Letter case makes no difference on macOS and Windows.
    const parts = route.toLowerCase().split(sep);
    return parts[0] === 'rubrics' || parts.some(part => toolFolders.includes(part));
  });
}

export const destinationSchema = (root: string): z.ZodType<Destination> =>
  z.discriminatedUnion('to', [
    z.strictObject({
      to: z.literal('folder'),
      path: z
        .string()
        .trim()
        .min(1)
        .transform(path => path.replace(/^~(?=\/|$)/, homedir))
        .refine(
          path => !isReserved(root, path),
          `Nothing is published inside ${toolFolders.join(', ')} or rubrics. Choose another folder.`,
        ),
    }),
  ]);

import { homedir } from 'node:os';
import { relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { realPath } from '../real-path.ts';
import { commandSchema } from './destination-command.ts';
import { gitSchema } from './destination-git.ts';
import { pacing } from './destination-pacing.ts';
import { blueskySchema, mastodonSchema, xSchema } from './destination-social.ts';

const toolFolders = ['.moai', '.claude', '.git'];

/** A draft published among the files that judge drafts could change how the next one is judged. */
export function isReserved(root: string, path: string): boolean {
  const written = resolve(root, path);
  return [relative(root, written), relative(realPath(root), realPath(written))].some(route => {
    // Letter case makes no difference on macOS and Windows.
    const parts = route.toLowerCase().split(sep);
    return parts[0] === 'rubrics' || parts.some(part => toolFolders.includes(part));
  });
}

const folderSchema = (root: string) =>
  z.strictObject({
    to: z.literal('folder'),
    /** Relative to the project's root, or absolute. */
    path: z
      .string()
      .trim()
      .min(1)
      .transform(path => path.replace(/^~(?=\/|$)/, homedir))
      .refine(
        path => !isReserved(root, path),
        `Nothing is published inside ${toolFolders.join(', ')} or rubrics. Choose another folder.`,
      ),
    ...pacing(),
  });

export const destinationSchema = (root: string) =>
  z.discriminatedUnion('to', [
    folderSchema(root),
    gitSchema(),
    commandSchema(),
    mastodonSchema(),
    blueskySchema(),
    xSchema(),
    // One line for each further destination.
  ]);

export type Destination = Readonly<z.infer<ReturnType<typeof destinationSchema>>>;

export type DestinationTo<To extends Destination['to']> = Extract<Destination, { to: To }>;

/** The folders on this machine that drafts are published into. */
export const foldersOf = (destinations: readonly Destination[]): string[] =>
  destinations.flatMap(destination => (destination.to === 'folder' ? [destination.path] : []));

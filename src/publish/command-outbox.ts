// The folder in which a command finds the reviewed draft, and may write back into it.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Bundle } from '../pipeline/bundle.ts';
import { isInside } from '../project/shown-path.ts';
import type { Placed } from './folder-layout.ts';

/** The draft in `folder`, and each image where the draft's link leads when `top` is the site's root. */
export const outboxFiles = (top: string, folder: string, { name, draft, images }: Bundle): Placed[] => [
  ...images.map(({ ref, bytes }) => ({
    path: join(top, ref.startsWith('/') ? '' : dirname(join(folder, name)), ref),
    bytes,
  })),
  { path: join(top, folder, name), bytes: draft },
];

export function outboxRefusal(folder: string, bundle: Bundle): string | undefined {
  if (bundle.name.startsWith('-'))
    return `A command would take the name ${bundle.name} for an option. Rename the draft, and submit it again.`;
  const files = outboxFiles('/outbox', folder, bundle);
  const astray = bundle.images[files.findIndex(({ path }) => !isInside('/outbox', path))];
  return (
    astray &&
    `The image ${astray.ref} would lie outside the command's folder. Keep it beside the draft or below it, and submit the draft again.`
  );
}

/** Nothing of an earlier send stays, so a tool that publishes all it finds publishes only this. */
export function fillOutbox(outbox: string, files: readonly Placed[]): void {
  rmSync(outbox, { recursive: true, force: true });
  for (const { path, bytes } of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes, { flush: true });
  }
}

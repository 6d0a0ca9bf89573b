// What the writer reports, and how each report moves an item.
import type { Item, Version } from './item.ts';
import { enter, type Move, noted, withVersion } from './moves.ts';

export type WriteEvent = { readonly costUsd: number } & (
  | { readonly type: 'written'; readonly version: Version }
  /** The draft nearly repeats the unpublished item `twin`, and went to that one. */
  | { readonly type: 'joined'; readonly twin: number }
);

export function afterWriteEvent(item: Item, event: WriteEvent): Move {
  const note = { kind: 'written', actor: 'writer', costUsd: event.costUsd } as const;
  if (event.type === 'joined') {
    const text = `Its draft nearly repeats item ${event.twin}, and has joined that one.`;
    return noted(enter(item, 'discarded', text), { ...note, text });
  }
  const { version } = event;
  // It has no file of the user's to be compared with.
  const source = { path: `the writer (${version.name})`, content: version.content };
  return noted(enter({ ...withVersion(item, version), source }, 'reviewing'), {
    ...note,
    text: `Wrote ${version.name}`,
  });
}

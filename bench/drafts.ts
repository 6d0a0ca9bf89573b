import { put } from './scratch.ts';

const words =
  `the a of to in that for with on as by build cache test release server client request answer queue
worker disk network latency memory index query table page image draft review team change branch commit deploy measure
reduce avoid keep start finish read write compare fail retry wait small large slow quick first last every other
because when after before while each some most yet rarely often our their new old plain shared local remote`.split(
    /\s+/,
  );

/** An article of about this many bytes. Each seed gives another text. */
export function articleOf(seed: number, bytes: number): string {
  let state = seed * 7919 + 17;
  const next = (below: number) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const phrase = (length: number) => Array.from({ length }, () => words[next(words.length)]).join(' ');
  const sentence = () => `${phrase(8 + next(10)).replace(/^./, letter => letter.toUpperCase())}.`;
  let text = `---\ntitle: Notes on ${phrase(4)}\n---\n`;
  while (text.length < bytes) {
    text += `\n${next(5) === 0 ? `## ${phrase(3)}` : Array.from({ length: 2 + next(3) }, sentence).join(' ')}\n`;
  }
  return `${text.slice(0, bytes - 2).trimEnd()}.\n`;
}

/** Writes a draft and its metadata, and returns the draft's path. */
export function putDraft(root: string, seed: number, text = articleOf(seed, 3400)): string {
  put(
    root,
    `drafts/${seed}.meta.yaml`,
    'hypothesis: Engineers who read this will measure their own builds.\n',
  );
  return put(root, `drafts/${seed}.md`, text);
}

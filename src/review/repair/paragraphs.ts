/** A paragraph, a heading, a list with no blank lines, or a whole fenced block of code. */
export interface Paragraph {
  readonly from: number;
  readonly to: number;
  /** The line ends and blank lines before it. */
  readonly lead: string;
  /** Without its last line end. */
  readonly text: string;
}

const heading = /^ {0,3}#{1,6}(?:\s|$)/;
const fenceOpener = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})/;

const closes = (fence: string, line: string) => /^(?:`+|~+)$/.test(line.trim()) && line.includes(fence);

export function paragraphsOf(body: string): Paragraph[] {
  const spans: { from: number; to: number }[] = [];
  let fence: string | undefined;
  let isRunning = false;
  for (const { 0: line, index } of body.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    if (line.trim() === '') {
      isRunning = false;
      continue;
    }
    const to = index + line.replace(/\r?\n?$/, '').length;
    const opened = fence ? undefined : fenceOpener.exec(line)?.[1];
    const standsAlone = Boolean(fence ?? opened) || heading.test(line);
    const last = spans.at(-1);
    if (last && (fence || (isRunning && !standsAlone))) last.to = to;
    else spans.push({ from: index, to });
    isRunning = !standsAlone;
    fence = fence && closes(fence, line) ? undefined : (fence ?? opened);
  }
  return spans.map(({ from, to }, place) => ({
    from,
    to,
    lead: body.slice(spans[place - 1]?.to ?? 0, from),
    text: body.slice(from, to),
  }));
}

/** Whether the items fit the pattern. Only the last star is ever retried, so no input takes exponential time. */
export function fitsSequence(
  pattern: readonly string[],
  items: ArrayLike<string>,
  star: string,
  fitsOne: (token: string, item: string) => boolean,
): boolean {
  let next = 0;
  let lastStar = -1;
  let retryFrom = 0;
  for (let at = 0; at < items.length; ) {
    const token = pattern[next];
    if (token === star) {
      lastStar = next++;
      retryFrom = at;
    } else if (token !== undefined && fitsOne(token, items[at] ?? '')) {
      next++;
      at++;
    } else if (lastStar < 0) {
      return false;
    } else {
      next = lastStar + 1;
      at = ++retryFrom;
    }
  }
  return pattern.slice(next).every(token => token === star);
}

function fitsBracket(token: string, letter: string): boolean {
  const negated = token[1] === '!' || token[1] === '^';
  const members = token.slice(negated ? 2 : 1, -1);
  // A named class is taken to fit, which can only find more.
  if (members.includes('[:')) return true;
  const ranges = [...members.matchAll(/(.)(?:-(.))?/gs)];
  return negated !== ranges.some(([, from = '', to = from]) => from <= letter && letter <= to);
}

function fitsLetter(token: string, letter: string): boolean {
  if (token.length === 1) return token === '?' || token === letter;
  return token[0] === '\\' ? token[1] === letter : fitsBracket(token, letter);
}

/** A test for a shell pattern with `*`, `?`, `[a-z]` and backslash escapes. */
export function globTest(pattern: string): (text: string) => boolean {
  const tokens = pattern.match(/\\.|\[(?:\[:\w+:\]|[^\]]){1,64}\]|./gs) ?? [];
  return text => fitsSequence(tokens, text, '*', fitsLetter);
}

/** For Claude Code's command rules, where only `*` is special. */
export function fitsStars(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

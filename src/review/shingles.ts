/** Letters and digits alone, whatever their width or case. */
export const bareLetters = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, '');

/** From here up, one character says about as much as two Latin letters. */
const firstWide = 0x2e80;

/** FNV-1a over the run of letters that starts here, mixed so that the smallest hashes are a fair sample. */
export function hashRun(letters: string, start: number, width: number): { hash: number; isFull: boolean } {
  let hash = 0x811c9dc5;
  let left = width;
  for (let at = start; left > 0 && at < letters.length; at++) {
    const code = letters.charCodeAt(at);
    hash = Math.imul(hash ^ code, 0x01000193);
    left -= code < firstWide ? 1 : 2;
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return { hash: (hash ^ (hash >>> 16)) >>> 0, isFull: left <= 0 };
}

/** The hash of every run of `width` letters. Letters too few for a run are one run. */
function hashRuns(letters: string, width: number): Uint32Array {
  const hashes = new Uint32Array(letters.length);
  let count = 0;
  for (; count < letters.length; count++) {
    const { hash, isFull } = hashRun(letters, count, width);
    if (!isFull && count > 0) break;
    hashes[count] = hash;
  }
  return hashes.subarray(0, count);
}

function sortedOnce(hashes: Uint32Array): Uint32Array {
  hashes.sort();
  let distinct = 0;
  for (let at = 0; at < hashes.length; at++) {
    const hash = hashes[at] ?? 0;
    if (distinct === 0 || hash !== hashes[distinct - 1]) hashes[distinct++] = hash;
  }
  return hashes.subarray(0, distinct);
}

/** The hashes of the runs: sorted, each once. */
export const shinglesOf = (letters: string, width: number): Uint32Array =>
  sortedOnce(hashRuns(letters, width));

/** The first few of `shinglesOf`. Hashes are spread evenly, so nearly all can be left unsorted. */
export function smallestShingles(letters: string, width: number, count: number): Uint32Array {
  const hashes = hashRuns(letters, width);
  const bound = (2 ** 32 * 4 * count) / hashes.length;
  const low: number[] = [];
  for (let at = 0; at < hashes.length; at++) {
    const hash = hashes[at] ?? 0;
    if (hash < bound) low.push(hash);
  }
  const smallest = sortedOnce(Uint32Array.from(low));
  return (smallest.length < count ? sortedOnce(hashes) : smallest).subarray(0, count);
}

/** Its cost follows the smaller of the two, so a line is cheap to look for in a book. */
function countShared(a: Uint32Array, b: Uint32Array): number {
  if (a.length > b.length) return countShared(b, a);
  let shared = 0;
  let low = 0;
  for (const hash of a) {
    let step = 1;
    while ((b[low] ?? Infinity) < hash) {
      step = (b[low + step * 2] ?? Infinity) < hash ? step * 2 : 1;
      low += step;
    }
    if (b[low] === hash) shared++;
  }
  return shared;
}

/** From 0 to 1: how much the two have in common. */
export const likeness = (a: Uint32Array, b: Uint32Array): number =>
  (2 * countShared(a, b)) / (a.length + b.length || 1);

/** From 0 to 1: how much of `part` is in `whole`. */
export const shareIn = (part: Uint32Array, whole: Uint32Array): number =>
  countShared(part, whole) / (part.length || 1);

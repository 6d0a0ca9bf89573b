// A shingle is the hash of a short run of letters. Texts that say the same have most of their shingles in common.
import { plainCase } from '../../text/fold.ts';
import { isWordCharacter } from '../../text/word-characters.ts';
import { distinct } from './hash-sets.ts';

/** The code units of a text's letters and digits. */
export function bareLetters(plain: string): Uint16Array {
  const letters = new Uint16Array(plain.length);
  let count = 0;
  for (let at = 0; at < plain.length; at++) {
    const codePoint = plain.codePointAt(at) ?? 0;
    const isKept = isWordCharacter(codePoint);
    if (isKept) letters[count++] = plain.charCodeAt(at);
    if (codePoint <= 0xffff) continue;
    at++;
    if (isKept) letters[count++] = plain.charCodeAt(at);
  }
  return letters.subarray(0, count);
}

/** From here up, one character says about as much as two Latin letters. */
const firstWide = 0x2e80;

/**
 * The hash of every run of `width` letters. Letters too few for a run are one run.
 * It is FNV-1a, mixed so that the smallest hashes are a fair sample.
 */
export function hashRuns(letters: Uint16Array, width: number): Uint32Array {
  const { length } = letters;
  const hashes = new Uint32Array(length);
  let start = 0;
  for (; start < length; start++) {
    let hash = 0x811c9dc5 | 0;
    let left = width;
    for (let at = start; left > 0 && at < length; at++) {
      const code = letters[at] ?? 0;
      hash = Math.imul(hash ^ code, 0x01000193);
      left -= code < firstWide ? 1 : 2;
    }
    if (left > 0 && start > 0) break;
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b | 0);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35 | 0);
    hashes[start] = hash ^ (hash >>> 16);
  }
  return hashes.subarray(0, start);
}

/** A text's shingles, each once. */
export const shinglesOf = (text: string, width: number): Uint32Array =>
  distinct(hashRuns(bareLetters(plainCase(text)), width));

// Sets of evenly spread 32-bit hashes, each held as an array with no value twice.
// A draft has thousands, and `Set` or sorting would be most of the time that a duplicate check takes.
import { oncePer } from '../once-per.ts';

/** An open-addressed table, at most half full. A slot holds one more than its hash's place in the set, or 0. */
const slotsFor = (count: number) => new Int32Array(2 ** (33 - Math.clz32(count)));

/** The slot that holds this hash, or the empty one where it belongs. */
function slotOf(slots: Int32Array, set: Uint32Array, hash: number): number {
  const mask = slots.length - 1;
  let slot = hash & mask;
  while (slots[slot] !== 0 && set[(slots[slot] ?? 0) - 1] !== hash) slot = (slot + 1) & mask;
  return slot;
}

function gather(hashes: Uint32Array): { set: Uint32Array; slots: Int32Array } {
  const [set, slots] = [new Uint32Array(hashes.length), slotsFor(hashes.length)];
  let count = 0;
  for (let at = 0; at < hashes.length; at++) {
    const hash = hashes[at] ?? 0;
    const slot = slotOf(slots, set, hash);
    if (slots[slot] !== 0) continue;
    set[count++] = hash;
    slots[slot] = count;
  }
  return { set: set.subarray(0, count), slots };
}

export const distinct = (hashes: Uint32Array): Uint32Array => gather(hashes).set;

const tableOf = oncePer((set: Uint32Array) => gather(set).slots);

/** How many of `part` are in `whole`. After the first call for a `whole`, it costs only what `part` holds. */
function countIn(part: Uint32Array, whole: Uint32Array): number {
  const slots = tableOf(whole);
  let count = 0;
  for (let at = 0; at < part.length; at++) if (slots[slotOf(slots, whole, part[at] ?? 0)] !== 0) count++;
  return count;
}

/** From 0 to 1: how much the two have in common. Of many comparisons, give the side that stays the same first. */
export const likeness = (a: Uint32Array, b: Uint32Array): number =>
  (2 * (b.length > 4 * a.length ? countIn(a, b) : countIn(b, a))) / (a.length + b.length || 1);

/** From 0 to 1: how much of `part` is in `whole`. */
export const shareIn = (part: Uint32Array, whole: Uint32Array): number =>
  countIn(part, whole) / (part.length || 1);

export function without(set: Uint32Array, others: Uint32Array): Uint32Array {
  const slots = tableOf(others);
  return set.filter(hash => slots[slotOf(slots, others, hash)] === 0);
}

/** The smallest few of a set, in order. Nearly all the others are too large to be worth sorting. */
export function smallest(set: Uint32Array, count: number): Uint32Array {
  const bound = (2 ** 32 * 4 * count) / set.length;
  const low: number[] = [];
  for (let at = 0; at < set.length; at++) {
    const hash = set[at] ?? 0;
    if (hash < bound) low.push(hash);
  }
  return Uint32Array.from(low.length < count ? set : low)
    .sort()
    .subarray(0, count);
}

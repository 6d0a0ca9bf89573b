/**
 * The function, worked out once for each object. The value is kept on the object, hidden from copies and comparisons.
 * In a WeakMap it would outlive the object until a full collection, and many drafts would fill the heap.
 */
export function oncePer<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const slot = Symbol();
  return (key: Key & { [slot]?: Value }) => {
    if (!Object.hasOwn(key, slot)) Object.defineProperty(key, slot, { value: work(key) });
    return key[slot] as Value;
  };
}

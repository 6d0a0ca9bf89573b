import { setFlagsFromString } from 'node:v8';

/**
 * V8 would let a process that makes much short-lived data grow by tens of megabytes of garbage before it collects any.
 * Returns the way back, which must be taken before exit: a code cache is good only for the flags it was made under.
 */
export function keepHeapSmall(): () => void {
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30');
  return () => setFlagsFromString('--semi-space-growth-factor=2 --heap-growing-percent=0');
}

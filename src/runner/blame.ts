import type { Pause } from '../store/runners.ts';
import type { Pauses } from './pauses.ts';

const several = 3;

/** Tells an item's own error from one that would strike any item. */
export interface Blame {
  /** The pause that this error calls for, if it is not the item's own. */
  readonly failed: (scope: string, item: number, message: string) => Pause | undefined;
  readonly succeeded: (scope: string, item: number) => void;
}

export function trackBlame(pauses: Pauses): Blame {
  const streaks = new Map<string, { reason: string; items: Set<number> }>();
  /** Items that failed where another then succeeded. From then on they answer for their errors. */
  const singledOut = new Set<number>();

  return {
    failed: (scope, item, message) => {
      if (singledOut.has(item)) return undefined;
      const reason = `Several items met the same error: ${message}`;
      const paused = pauses.of(scope);
      const earlier = streaks.get(scope);
      const items =
        earlier?.reason === reason
          ? earlier.items
          : new Set(paused?.reason === reason ? paused.suspects : []);
      streaks.set(scope, { reason, items: items.add(item) });
      return items.size >= several ? { scope, reason, suspects: [...items] } : undefined;
    },
    succeeded: (scope, item) => {
      const suspects = pauses.of(scope)?.suspects ?? [];
      if (!suspects.includes(item)) for (const suspect of suspects) singledOut.add(suspect);
      streaks.delete(scope);
    },
  };
}

/** A sleep that anything can cut short, also just before it begins. */
export function alarm() {
  let rung = false;
  let wake = () => {};
  return {
    ring: () => {
      rung = true;
      wake();
    },
    reset: () => {
      rung = false;
    },
    hasRung: () => rung,
    sleep: async (ms: number) => {
      if (rung) return;
      await new Promise<void>(resolve => {
        const timer = setTimeout(resolve, Math.max(0, ms));
        wake = () => resolve(clearTimeout(timer));
      });
    },
  };
}

import type { Entry, Store } from './store.ts';

/** Questions that are asked together share one round trip. `answer` gives a result for each, in order. */
export function batched<T>(answer: (questions: string[]) => Promise<T[]>) {
  let open: { readonly questions: string[]; readonly answers: Promise<T[]> } | undefined;

  function start() {
    const questions: string[] = [];
    const answers = new Promise(resolve => process.nextTick(resolve)).then(() => {
      open = undefined;
      return answer(questions);
    });
    return { questions, answers };
  }

  return async (asked: readonly string[]): Promise<T[]> => {
    open ??= start();
    const { questions, answers } = open;
    const first = questions.length;
    for (const question of asked) questions.push(question);
    return (await answers).slice(first, first + asked.length);
  };
}

/** For work on many items at once: the records that are asked for together are read in one statement. */
export function withBatchedReads(store: Store): Store {
  const read = batched(keys => store.getMany(keys));
  return { ...store, get: async <T>(key: string) => (await read([key]))[0] as Entry<T> | undefined };
}

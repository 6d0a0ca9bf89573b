// Decides which keys count. A key changes something only if a person pressed it, once, for what they saw.
import { type Binding, bindings, offered } from '../keys.ts';
import { isTooSmall } from '../layout.ts';
import { type Controls, type State, selectedRow, targetOf, withCursor } from '../state.ts';
import { answerPrompt } from './answer-prompt.ts';
import type { Key } from './parse-keys.ts';

export interface Arrival {
  /** What was on screen when the keys came. */
  readonly seen: State;
  /** It is one key, and every earlier one had been drawn. */
  readonly isAlone: boolean;
}

/** Longer than a person takes to notice a change, and than a keyboard takes to start repeating. */
export const reactionMs = 700;

const onlyLooks = ({ name }: Key) => {
  const matching = bindings.filter(binding => binding.keys.includes(name));
  return matching.length > 0 && matching.every(binding => !binding.acts);
};

/** Several keys at once are fast typing only if they all move about. What follows `/` is a filter's text. */
function isTyping(keys: readonly Key[]): boolean {
  const filter = keys.findIndex(key => key.name === '/');
  return (filter < 0 ? keys : keys.slice(0, filter)).every(onlyLooks);
}

/** Returns the steps that some keys take. Each step says whether it may have changed the store. */
export function keyHandler(controls: Controls, now: () => number) {
  const { state, set } = controls;
  const refuse = (text: string) => set({ message: { text, tone: 'attention' } });
  const together = 'Pasted text, and keys that come all at once, do nothing here.';
  let last: { name: string; at: number; target?: number | string } | undefined;

  function objection({ name }: Key, binding: Binding, { seen, isAlone }: Arrival): string | undefined {
    if (!binding.acts) return undefined;
    if (!isAlone) return together;
    if (binding.acts !== 'on the item') return undefined;
    const [was, is] = [targetOf(seen), targetOf(state())];
    const hasMoved = was.id !== is.id || was.turn !== is.turn;
    if (hasMoved || now() - (state().displacedAt ?? -Infinity) < reactionMs)
      return 'What was under the cursor has just changed. Look, then press the key again.';
    if (last?.name === name && now() - last.at < reactionMs && last.target !== is.id)
      return 'A key that is held down acts once. Let go, then press it again.';
    return undefined;
  }

  function explain({ name }: Key) {
    const why = bindings.find(each => each.keys.includes(name))?.whyNot?.(state());
    if (why) refuse(why);
  }

  async function press(key: Key, arrival: Arrival): Promise<boolean> {
    const before = state();
    if (key.name === 'ctrl-c' || (isTooSmall(before) && key.name === 'q' && arrival.isAlone)) controls.quit();
    if (key.name === 'ctrl-c' || isTooSmall(before)) return false;
    if (before.prompt) {
      last = undefined;
      return answerPrompt(controls, before.prompt, key, arrival.isAlone);
    }
    const binding = offered(before).find(each => each.keys.includes(key.name));
    const reason = binding && objection(key, binding, arrival);
    const target = reason && last?.name === key.name ? last.target : targetOf(before).id;
    last = { name: key.name, at: now(), target };
    if (reason) refuse(reason);
    if (!binding) explain(key);
    if (!binding || reason) return false;
    if (binding.acts === 'on the item') set(withCursor(before, { on: selectedRow(before)?.order }));
    await binding.run(controls, key.name);
    return binding.acts !== undefined;
  }

  return (keys: readonly Key[], arrival: Arrival): (() => Promise<boolean>)[] => {
    set({ message: undefined });
    const isText = keys.length > 1 || keys[0]?.name === 'paste';
    const isStray = isText && !state().prompt && !isTyping(keys);
    if (isStray) refuse(together);
    return keys.filter(key => !isStray || key.name === 'ctrl-c').map(key => () => press(key, arrival));
  };
}

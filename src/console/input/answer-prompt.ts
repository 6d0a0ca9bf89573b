import type { Ask, Choose, Confirm, Prompt } from '../prompt.ts';
import type { Controls } from '../state.ts';
import { edited, fieldOf, textOf } from './edit-field.ts';
import type { Key } from './parse-keys.ts';

/** Each of these says whether the prompt was answered. */
async function confirm({ set }: Controls, prompt: Confirm, { name }: Key, isAlone: boolean) {
  const isYes = isAlone && name.toLowerCase() === 'y';
  if (isYes || ['n', 'N', 'enter', 'esc'].includes(name)) set({ prompt: undefined });
  if (isYes) await prompt.onYes();
  return isYes;
}

async function choose({ set }: Controls, prompt: Choose, { name }: Key, isAlone: boolean) {
  const { length } = prompt.options;
  if (name === 'j' || name === 'down') set({ prompt: { ...prompt, index: (prompt.index + 1) % length } });
  if (name === 'k' || name === 'up')
    set({ prompt: { ...prompt, index: (prompt.index + length - 1) % length } });
  const isPicked = name === 'enter' && isAlone;
  if (isPicked || name === 'esc') set({ prompt: undefined });
  if (isPicked) await prompt.onPick(prompt.index);
  return isPicked;
}

async function ask({ set, state }: Controls, prompt: Ask, key: Key, isAlone: boolean) {
  const text = textOf(prompt.field);
  if (key.name === 'enter' && (isAlone || prompt.onChange)) {
    await prompt.onEnter?.(text);
    if (state().prompt === prompt) set({ prompt: undefined });
    return true;
  }
  if (key.name === 'esc') {
    set({ prompt: undefined });
    prompt.onChange?.('');
  } else if (key.name === 'tab' && prompt.complete) {
    const { text: completed, candidates } = prompt.complete(text);
    const message =
      candidates.length > 1 ? ({ text: candidates.join('  '), tone: 'faint' } as const) : undefined;
    set({ prompt: { ...prompt, field: fieldOf(completed) }, message });
  } else {
    // An Enter among other keys is a line break in pasted text.
    const field = edited(prompt.field, key.name === 'enter' ? { ...key, text: '\n' } : key);
    set({ prompt: { ...prompt, field } });
    if (textOf(field) !== text) prompt.onChange?.(textOf(field));
  }
  return false;
}

/** `isAlone`: the key came by itself, with the prompt already on screen. */
export function answerPrompt(
  controls: Controls,
  prompt: Prompt,
  key: Key,
  isAlone: boolean,
): Promise<boolean> {
  switch (prompt.kind) {
    case 'confirm':
      return confirm(controls, prompt, key, isAlone);
    case 'choose':
      return choose(controls, prompt, key, isAlone);
    case 'ask':
      return ask(controls, prompt, key, isAlone);
    default:
      return prompt satisfies never;
  }
}

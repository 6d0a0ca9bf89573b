import type { Node } from 'jsonc-parser';
import { badInput } from '../errors.ts';
import type { SettingsAdditions } from './installed.ts';
import { append, nodeAt, rawOf, removeNode, replaceNode } from './json-edit.ts';

/** A settings file while it is being changed, with all that moai has added to it. */
export interface SettingsDraft extends SettingsAdditions {
  readonly label: string;
  text: string;
}

function noteOpened(draft: SettingsDraft, path: string[], was: string | undefined): void {
  if (draft.opened.some(known => known.path.join() === path.join())) return;
  draft.opened = [...draft.opened, { path, was }];
}

/** `text` is undefined where there is no file yet. */
export function openDraft(label: string, text: string | undefined, added: SettingsAdditions): SettingsDraft {
  const draft = { ...added, label, text: text?.trim() ? text : `${text ?? ''}{}\n` };
  if (nodeAt(draft.text, [])?.children?.length === 0) noteOpened(draft, [], text);
  return draft;
}

/** The list or object at a path, made if it is missing. */
function container(draft: SettingsDraft, path: string[], type: 'array' | 'object'): Node {
  if (!nodeAt(draft.text, path)) {
    add(draft, path.slice(0, -1), type === 'array' ? [] : {}, path.at(-1));
    noteOpened(draft, path, undefined);
  }
  const node = nodeAt(draft.text, path);
  if (node?.type !== type) {
    const shape = type === 'array' ? 'a list, in [ ]' : 'an object, in { }';
    throw badInput(
      `${draft.label}: ${path.join('.')} is not ${shape}. Correct it; "claude doctor" checks the file.`,
    );
  }
  if (node.children?.length === 0) noteOpened(draft, path, rawOf(draft.text, node));
  return node;
}

/** Adds an item to the list at a path, or with a key an entry to the object there. */
export function add(draft: SettingsDraft, path: string[], value: unknown, key?: string): void {
  const parent = container(draft, path, key === undefined ? 'array' : 'object');
  draft.text = append(draft.text, parent, value, key);
}

/** The finished text, with whatever moai opened and is empty again put back. Undefined for no file. */
export function closeDraft(draft: SettingsDraft): string | undefined {
  for (const opened of draft.opened.toSorted((a, b) => b.path.length - a.path.length)) {
    const node = nodeAt(draft.text, opened.path);
    if (node && node.children?.length !== 0) continue;
    draft.opened = draft.opened.filter(other => other !== opened);
    if (opened.path.length === 0) return opened.was;
    if (!node) continue;
    draft.text = opened.was ? replaceNode(draft.text, node, opened.was) : removeNode(draft.text, node);
  }
  return draft.text;
}

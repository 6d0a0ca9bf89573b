// Brings one settings file to what moai wants in it. Wanting nothing takes back all that moai added.
import { isDeepStrictEqual } from 'node:util';
import type { SettingsAdditions } from './installed.ts';
import { nodeAt, rawOf, removeNode, replaceNode, valueIn } from './json-edit.ts';
import { add, closeDraft, openDraft, type SettingsDraft } from './settings-draft.ts';

export interface Wanted {
  readonly rules?: SettingsAdditions['rules'];
  /** moai's group of hooks for each event. */
  readonly hooks?: Readonly<Record<string, object>>;
  readonly mode?: string;
  /** Hooks are known by their command, so that one from a moai that has moved is replaced, record or none. */
  readonly ownsHook?: (command: unknown) => boolean;
}

export const noAdditions: SettingsAdditions = { rules: [], opened: [] };

const modePath = ['permissions', 'defaultMode'];

const itemsAt = (draft: SettingsDraft, path: readonly (string | number)[]) => {
  const node = nodeAt(draft.text, path);
  return (node?.type === 'array' && node.children) || [];
};

function mergeRules(draft: SettingsDraft, wanted: SettingsAdditions['rules']): void {
  const nodeOf = ({ list, rule }: (typeof wanted)[number]) =>
    itemsAt(draft, ['permissions', list]).findLast(item => item.value === rule);
  const isWanted = (rule: object) => wanted.some(other => isDeepStrictEqual(rule, other));
  for (const rule of draft.rules.filter(rule => !isWanted(rule))) {
    const node = nodeOf(rule);
    if (node) draft.text = removeNode(draft.text, node);
  }
  draft.rules = draft.rules.filter(nodeOf).filter(isWanted);
  for (const rule of wanted) {
    if (nodeOf(rule)) continue;
    add(draft, ['permissions', rule.list], rule.rule);
    draft.rules.push(rule);
  }
}

function mergeMode(draft: SettingsDraft, mode: string | undefined): void {
  const node = nodeAt(draft.text, modePath);
  // A mode that was changed since moai wrote it is the user's.
  const own = node && draft.mode?.wrote === node.value ? draft.mode : undefined;
  const was = own ? own.was : node && rawOf(draft.text, node);
  draft.mode = mode === undefined ? undefined : { wrote: mode, was };
  if (mode !== undefined) {
    if (node) draft.text = replaceNode(draft.text, node, JSON.stringify(mode));
    else add(draft, ['permissions'], mode, 'defaultMode');
  } else if (node && own) {
    draft.text = was ? replaceNode(draft.text, node, was) : removeNode(draft.text, node);
  }
}

/** A hook of moai's that is not as wanted, or its whole group if the user has put nothing in it. */
function staleHook(draft: SettingsDraft, event: string, { hooks, ownsHook }: Wanted) {
  for (const [at, group] of itemsAt(draft, ['hooks', event]).entries()) {
    if (isDeepStrictEqual(valueIn(group), hooks?.[event])) continue;
    const handlers = itemsAt(draft, ['hooks', event, at, 'hooks']);
    const own = handlers.find(handler => ownsHook?.(Object(valueIn(handler)).command));
    if (own) return handlers.length === 1 ? group : own;
  }
  return undefined;
}

function mergeHooks(draft: SettingsDraft, wanted: Wanted): void {
  const events = wanted.ownsHook ? Object.keys(valueIn(nodeAt(draft.text, ['hooks'])) ?? {}) : [];
  for (const event of events) {
    for (let node = staleHook(draft, event, wanted); node; node = staleHook(draft, event, wanted)) {
      draft.text = removeNode(draft.text, node);
    }
  }
  for (const [event, group] of Object.entries(wanted.hooks ?? {})) {
    const groups = itemsAt(draft, ['hooks', event]).map(valueIn);
    if (!groups.some(other => isDeepStrictEqual(other, group))) add(draft, ['hooks', event], group);
  }
}

/** `text` is a JSON object or blank; undefined stands for no file. */
export function mergeSettings(
  label: string,
  text: string | undefined,
  added: SettingsAdditions,
  wanted: Wanted,
): { text: string | undefined; added: SettingsAdditions } {
  const draft = openDraft(label, text, added);
  mergeRules(draft, wanted.rules ?? []);
  mergeMode(draft, wanted.mode);
  mergeHooks(draft, wanted);
  const merged = closeDraft(draft);
  return { text: merged, added: { rules: draft.rules, opened: draft.opened, mode: draft.mode } };
}

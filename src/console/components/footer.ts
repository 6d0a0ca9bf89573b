// The foot of the screen: the keys that work now, or the open prompt.
import { harmlessLine } from '../../text/harmless.ts';
import { widthOf } from '../../text/width.ts';
import { wrap } from '../../text/wrap.ts';
import { paintAll } from '../draw/document.ts';
import { clipped, type Line, lineWidth, paint, rule, span } from '../draw/line.ts';
import { textOf } from '../input/edit-field.ts';
import { type Binding, offered } from '../keys.ts';
import { footerHeight, layoutOf, remarkOf } from '../layout.ts';
import type { Ask, Choose, Prompt } from '../prompt.ts';
import type { State } from '../state.ts';

export interface Caret {
  readonly x: number;
  readonly y: number;
}

export interface Footer {
  readonly lines: readonly string[];
  /** From the footer's first line. An input method composes here. */
  readonly caret?: Caret;
}

const offer = (key: string, label: string): Line => [span(` ${key}`, 'heading'), span(` ${label} `)];

/** The pinned keys always have their place. The others get what is left, in the table's order. */
function keyLine(state: State): Line {
  const draw = ({ keys, label }: Binding) =>
    offer(
      keys.length === 2 && keys.every(key => '[]{}'.includes(key)) ? keys.join('') : (keys[0] ?? ''),
      label ?? '',
    );
  const labelled = offered(state).filter(binding => binding.label);
  const always = labelled.filter(({ isPinned }) => isPinned);
  let room = state.size.width - lineWidth(always.flatMap(draw));
  const others = labelled.filter(binding => {
    if (always.includes(binding)) return false;
    room -= lineWidth(draw(binding));
    return room >= 0;
  });
  return [...others, ...always].flatMap(draw);
}

function fieldLines({ field }: Ask, width: number, room: number): Footer {
  // The space is the caret's cell when it stands at the end.
  const rows = wrap(`${harmlessLine(textOf(field))} `, width - 4);
  let before = harmlessLine(field.before).length;
  let y = 0;
  for (; y < rows.length - 1 && before >= (rows[y]?.length ?? 0); y++) before -= rows[y]?.length ?? 0;
  const top = Math.max(0, y - room + 1);
  return {
    lines: rows
      .slice(top, top + room)
      .map((row, at) => paint([span(at + top === 0 ? ' > ' : '   ', 'heading'), span(row)], width)),
    caret: { x: 3 + widthOf(rows[y]?.slice(0, before) ?? ''), y: y - top },
  };
}

function optionsOf({ options, index }: Choose, width: number, room: number): string[] {
  const top = Math.max(0, index - room + 1);
  return options
    .slice(top, top + room)
    .map((option, at) =>
      top + at === index
        ? paint([span(` > ${option}`)], width, 'selected')
        : paint([span(`   ${option}`)], width),
    );
}

function answerOf(prompt: Prompt, width: number, room: number): Footer & { readonly keys: Line } {
  const cancel = offer('esc', 'cancel');
  switch (prompt.kind) {
    case 'confirm': {
      const lines = clipped(paintAll(prompt.details ?? [], width), width, room);
      return { lines, keys: [...offer('y', 'yes'), ...offer('n', 'no')] };
    }
    case 'choose':
      return {
        lines: optionsOf(prompt, width, room),
        keys: [...offer('↑↓', 'move'), ...offer('enter', 'choose'), ...cancel],
      };
    case 'ask': {
      const keys = [
        ...offer('enter', prompt.verb),
        ...(prompt.complete ? offer('tab', 'complete') : []),
        ...cancel,
      ];
      return { ...fieldLines(prompt, width, Math.min(room, 5)), keys };
    }
    default:
      return prompt satisfies never;
  }
}

export function footerOf(state: State): Footer {
  const { prompt, message } = state;
  const { width, height } = layoutOf(state).body;
  const said = remarkOf(state, message);
  if (!prompt) return { lines: [rule([], width), ...said, paint(keyLine(state), width)] };

  const question = remarkOf(state, { text: prompt.question, tone: 'attention' });
  const room = Math.max(1, height - question.length - said.length - footerHeight);
  const { lines, keys, caret } = answerOf(prompt, width, room);
  return {
    lines: [rule([], width), ...question, ...lines, ...said, paint(keys, width)],
    caret: caret && { x: caret.x, y: 1 + question.length + caret.y },
  };
}

// Ink's own reader loses where a chunk ends and where a paste begins, and an approval depends on both.

export interface Key {
  /** A character, or a name such as `enter` or `ctrl-c`. */
  readonly name: string;
  /** What it types into a field. */
  readonly text?: string;
}

const esc = '\u001b';
const pasteStart = `${esc}[200~`;
const pasteEnd = `${esc}[201~`;

const controls: Readonly<Record<string, string>> = {
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\u007f': 'backspace',
  [esc]: 'esc',
};

/** By what follows `ESC [` or `ESC O`. */
const sequences: Readonly<Record<string, string>> = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  H: 'home',
  F: 'end',
  M: 'enter',
  Z: 'shift-tab',
  '1~': 'home',
  '7~': 'home',
  '4~': 'end',
  '8~': 'end',
  '3~': 'delete',
  '5~': 'pgup',
  '6~': 'pgdn',
};

const token = new RegExp(`${esc}\\[[0-?]*[ -/]*(?:[@-~]|$)|${esc}O[A-Z]|[^]`, 'uy');
const unfinished = new RegExp(`^${esc}\\[[ -?]*$`);

function keyOf(text: string): Key {
  const control = controls[text];
  if (control) return { name: control };
  if (text.startsWith(esc)) return { name: sequences[text.slice(2)] ?? 'unknown' };
  if (text < ' ') return { name: `ctrl-${String.fromCharCode(text.charCodeAt(0) + 0x60)}` };
  // With an input method on, `ｊ` is still the key j.
  const name = text.normalize('NFKC');
  return { name: name === ' ' ? 'space' : name, text };
}

/** Turns each chunk of input into its keys. A paste, in however many chunks, is one key. */
export function keyParser(): (chunk: string) => Key[] {
  let pending = '';
  return chunk => {
    // Ctrl-C gets out of a paste whose end never came.
    const input = chunk === '\u0003' ? chunk : pending + chunk;
    const keys: Key[] = [];
    let at = 0;
    while (at < input.length) {
      token.lastIndex = at;
      const [text = ''] = token.exec(input) ?? [];
      if (unfinished.test(text)) break;
      if (text === pasteStart) {
        const end = input.indexOf(pasteEnd, at);
        if (end < 0) break;
        keys.push({ name: 'paste', text: input.slice(at + text.length, end) });
        at = end + pasteEnd.length;
      } else {
        keys.push(keyOf(text));
        at += text.length;
      }
    }
    pending = input.slice(at);
    return keys;
  };
}

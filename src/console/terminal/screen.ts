// The real terminal: taking it over, drawing frames on it, and giving it back.
import type { Caret } from '../components/footer.ts';
import type { Area } from '../draw/document.ts';

const csi = '\u001b[';
// The alternate screen, no wrapping at the right edge, marked pastes, and the title saved.
const takeOver = `${csi}?1049h${csi}?7l${csi}?2004h${csi}22;0t`;
const giveBack = `${csi}0m${csi}?2004l${csi}?7h${csi}?1049l${csi}?25h${csi}23;0t`;
const moveTo = (x: number, y: number) => `${csi}${y + 1};${x + 1}H`;

export interface Screen {
  readonly size: () => Area;
  readonly enter: () => void;
  readonly leave: () => void;
  readonly isEntered: () => boolean;
  /** Draws the lines that differ from those on screen. */
  readonly draw: (frame: string) => void;
  /** For when the terminal may have moved or lost lines, as on a resize. */
  readonly forget: () => void;
  /** For the next frame. */
  readonly setCaret: (caret: Caret | undefined) => void;
  /** The title must be harmless. */
  readonly announce: (title: string, rings: boolean) => void;
}

export function screenOn(stdin: NodeJS.ReadStream, stdout: NodeJS.WriteStream): Screen {
  let entered = false;
  let latest = '';
  let drawn: readonly string[] | undefined;
  let caret: Caret | undefined;
  let drawnCaret = '';
  let title = '';
  const size = () => ({ width: stdout.columns || 80, height: stdout.rows || 24 });
  const writeTitle = () => stdout.write(`\u001b]2;${title}\u001b\\`);

  function draw(frame: string) {
    latest = frame;
    if (!entered) return;
    const lines = frame.split('\n').slice(0, size().height);
    const changes = Array.from({ length: Math.max(lines.length, drawn?.length ?? 0) }, (_, y) =>
      lines[y] === drawn?.[y] ? '' : `${moveTo(0, y)}${csi}2K${lines[y] ?? ''}`,
    ).join('');
    const cursor = caret ? `${moveTo(caret.x, caret.y)}${csi}?25h` : '';
    if (changes === '' && cursor === drawnCaret) return;
    // One write, marked as one update, so that the terminal never shows half a frame.
    stdout.write(`${csi}?2026h${csi}?25l${drawn ? '' : `${csi}2J`}${changes}${cursor}${csi}?2026l`);
    drawn = lines;
    drawnCaret = cursor;
  }

  return {
    size,
    draw,
    isEntered: () => entered,
    enter: () => {
      entered = true;
      drawn = undefined;
      stdin.setRawMode(true).setEncoding('utf8').resume();
      stdout.write(takeOver);
      if (latest === '') return;
      writeTitle();
      draw(latest);
    },
    leave: () => {
      if (!entered) return;
      entered = false;
      stdout.write(giveBack);
      stdin.setRawMode(false).pause();
    },
    forget: () => {
      drawn = undefined;
    },
    setCaret: next => {
      caret = next;
    },
    announce: (next, rings) => {
      const isNew = next !== title;
      title = next;
      if (entered && isNew) writeTitle();
      if (rings) stdout.write('\u0007');
    },
  };
}

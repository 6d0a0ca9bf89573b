import { Box, useStdin } from 'ink';
import { useInsertionEffect, useLayoutEffect, useSyncExternalStore } from 'react';
import { paintAll, say } from '../draw/document.ts';
import { footerHeight, isTooSmall, smallest } from '../layout.ts';
import type { Session } from '../session.ts';
import { Body } from './body.tsx';
import { type Caret, footerOf } from './footer.ts';
import { Header } from './header.tsx';
import { Lines } from './lines.tsx';

interface Props {
  readonly session: Session;
  /** Hears where the terminal's cursor belongs, just before the frame is drawn. */
  readonly onCaret?: (caret: Caret | undefined) => void;
}

const tooSmall = [say(`Too small: moai needs ${smallest.width}x${smallest.height}. q quits.`)];

export function App({ session, onCaret }: Props) {
  const state = useSyncExternalStore(session.subscribe, session.shown);
  const { stdin } = useStdin();
  useLayoutEffect(() => {
    stdin.on('data', session.input);
    return () => void stdin.off('data', session.input);
  }, [stdin, session]);

  const { width, height } = state.size;
  const footer = isTooSmall(state) ? undefined : footerOf(state);
  const caret = footer?.caret && { x: footer.caret.x, y: height - footer.lines.length + footer.caret.y };
  useInsertionEffect(() => onCaret?.(caret));

  if (!footer) return <Lines lines={paintAll(tooSmall, width).slice(0, height)} />;
  return (
    <Box flexDirection="column">
      <Header state={state} />
      <Body state={state} covered={footer.lines.length - footerHeight} />
      <Lines lines={footer.lines} />
    </Box>
  );
}

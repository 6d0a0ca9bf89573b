import { Text } from 'ink';

/**
 * Lines that are already painted to the screen's width. The bundled Ink stacks text and neither wraps it
 * nor sets it side by side (scripts/bundle.mjs), so every component ends in this one.
 */
export function Lines({ lines }: { readonly lines: readonly string[] }) {
  return lines.length > 0 ? <Text>{lines.join('\n')}</Text> : null;
}

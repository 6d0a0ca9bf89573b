import { type Flags, hasTerminal, warn } from '../output.ts';

export async function home(flags: Flags & { readonly run: boolean }): Promise<void> {
  if (hasTerminal() && !flags.json) return (await import('./console.ts')).openConsole(flags);
  if (!flags.json)
    warn('The console needs a terminal, so this is "moai status". To work without one: moai run');
  return (await import('./status.ts')).status(flags);
}

import type { GuardContext, ToolCall } from './call.ts';

/** Stands in a word for text that is known only when the command runs. It survives being parsed again. */
export const unknown = '\uf8f0';
/** Unknown text that came from the network. */
export const downloaded = `${unknown}\uf8f1`;

export const isKnown = (text: string): boolean => !text.includes(unknown);

export const maxNesting = 32;

/** A program that the call would start, after every expansion. A wrapper and what it wraps are one each. */
export interface Command {
  /** Without its folder, in lower case. */
  readonly program: string;
  /** For git: from the subcommand on, with aliases replaced. */
  readonly args: readonly string[];
  /** Every word, the first too. */
  readonly words: readonly string[];
  readonly cwd: string;
}

export interface Reach {
  /** What is below the path is touched too. */
  readonly deep?: boolean;
  /** It may be no path at all, as with a string in inline code. It counts only where it names a guarded file. */
  readonly guessed?: boolean;
  /** It is removed here, but kept somewhere else. */
  readonly moved?: boolean;
}

/** A path that the call would use. */
export interface Touch extends Reach {
  readonly kind: 'read' | 'write' | 'remove';
  /** Absolute, unless it starts with unknown text. */
  readonly path: string;
  /** The same, through links. */
  readonly real: string;
}

/** All that a call would do, as far as its text shows. Rules judge this, never the text. */
export interface Trace {
  readonly call: ToolCall;
  readonly context: GuardContext;
  readonly commands: Command[];
  /** Commands and pipelines as they were typed, for the user's rules. */
  readonly typed: string[];
  readonly touches: Touch[];
  /** Touches that may not happen. What would be denied is asked about. */
  readonly doubts: Touch[];
  /** Variables that are set or unset. */
  readonly assigned: Set<string>;
  readonly signs: Set<'unparsed' | 'unknown-command' | 'too-deep' | 'runs-download' | 'git-hooks'>;
  /** Links that the call itself makes, and where they lead. */
  readonly links: Map<string, string>;
}

export const newTrace = (call: ToolCall, context: GuardContext): Trace => ({
  call,
  context,
  commands: [],
  typed: [],
  touches: [],
  doubts: [],
  assigned: new Set(),
  signs: new Set(),
  links: new Map(),
});

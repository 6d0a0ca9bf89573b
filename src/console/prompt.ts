import type { Document } from './draw/document.ts';
import type { Field } from './input/edit-field.ts';

type Answer<T> = (answer: T) => void | Promise<void>;

/** Only `y` says yes. */
export interface Confirm {
  readonly kind: 'confirm';
  readonly question: string;
  readonly details?: Document;
  readonly onYes: Answer<void>;
}

export interface Ask {
  readonly kind: 'ask';
  readonly question: string;
  readonly field: Field;
  /** What Enter does, for the footer. */
  readonly verb: string;
  /** Hears every change, and the empty text on Esc. Such a prompt changes nothing but the view. */
  readonly onChange?: (text: string) => void;
  readonly complete?: (text: string) => { readonly text: string; readonly candidates: readonly string[] };
  /** If it throws, the prompt stays open with what was typed. */
  readonly onEnter?: Answer<string>;
}

export interface Choose {
  readonly kind: 'choose';
  readonly question: string;
  readonly options: readonly string[];
  readonly index: number;
  readonly onPick: Answer<number>;
}

/** While one is open, keys go to it alone. It holds its own target, so the list may move meanwhile. */
export type Prompt = Confirm | Ask | Choose;

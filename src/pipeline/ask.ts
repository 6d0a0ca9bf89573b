export type AskKind = 'tool' | 'commit' | 'turn' | 'proposal' | 'constitution' | 'unconfirmed' | 'schedule';

/** Something that a person reads before answering. */
export interface Exhibit {
  readonly heading: string;
  /** A `diff` is a unified diff. */
  readonly format: 'text' | 'diff';
  readonly text: string;
}

/** A request that is not a stage of an item. It holds all that is needed to show it, whatever its kind. */
export interface Ask<Data = unknown> {
  /** `r12`. Never reused, and what it shows never changes, so an answer is to what was seen. */
  readonly id: string;
  readonly kind: AskKind;
  readonly at: number;
  /** What it is about. There is at most one open request on a subject. */
  readonly subject: string;
  readonly title: string;
  /** What approving does, in a sentence. */
  readonly effect: string;
  readonly exhibits: readonly Exhibit[];
  readonly cautions: readonly string[];
  /** What "always allow" would allow. Absent where it is not on offer. */
  readonly always?: string;
  /** The item whose agent is asking. */
  readonly item?: number;
  /** For the code that acts on the answer. */
  readonly data: Data;
}

export interface Answer {
  readonly approved: boolean;
  readonly always?: boolean;
  readonly note?: string;
}

/** Whether it may change how drafts are judged, so that past drafts can be tried against it first. */
export const canReplay = ({ kind }: Pick<Ask, 'kind'>): boolean =>
  kind === 'proposal' || kind === 'constitution';

export const isAskId = (id: string): boolean => /^r\d{1,9}$/i.test(id.normalize('NFKC').trim());

/** An agent stands still until one of these is answered, so they come first in the inbox. */
export const isUrgent = ({ kind }: Pick<Ask, 'kind'>): boolean => ['tool', 'commit', 'turn'].includes(kind);

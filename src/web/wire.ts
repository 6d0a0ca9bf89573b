// What the server and the page say to each other. The page is built from it too, so it names nothing of Node's.
import type { Surfaces, Tier } from '../policy/tiers.ts';

export const pageSize = 20;

export interface PageOf<Row> {
  readonly rows: readonly Row[];
  readonly total: number;
  /** From 1. The last one, if a later one was asked for. */
  readonly page: number;
}

interface ItemLine {
  readonly id: number;
  readonly title: string;
  readonly stage: string;
  readonly type: string;
  /** Why it was set aside. */
  readonly note?: string;
}

interface RequestLine {
  readonly id: string;
  readonly title: string;
  readonly kind: string;
  readonly waited: string;
  readonly note?: string;
}

export interface Work {
  readonly summary: string;
  /** What keeps the runner from working, or sets it apart from this page. */
  readonly notices: readonly string[];
  readonly items: PageOf<ItemLine>;
  readonly inbox: PageOf<RequestLine>;
}

export interface ProofView {
  readonly running: boolean;
  readonly proven: boolean;
  /** What it is doing now, or how it stands. */
  readonly says: string;
  readonly probes: readonly { readonly name: string; readonly passed: boolean; readonly detail: string }[];
}

export interface Fault {
  readonly error: string;
}

export interface View {
  readonly project: string;
  readonly tier: Tier;
  readonly tierNotices: readonly string[];
  readonly choices: readonly { readonly tier: Tier; readonly surfaces: Surfaces; readonly barred?: string }[];
  readonly killed?: { readonly all: boolean };
  readonly proof: ProofView;
  /** Only this part needs the store, so the kill switch works without one. */
  readonly work: Work | Fault;
}

export interface Done {
  readonly warning?: string;
}

export type Intent = 'kill' | 'resume' | 'proof' | `tier/${Tier}`;

import type { SpecRun } from './spec-run.ts';

/** The item type that no content type may have. */
export const specType = 'spec';

export interface Spec {
  /** `SPEC-AUTH-001`. Empty until the first plan is written; until then the item's text is the request. */
  readonly id: string;
  /** What a person asked the planner for. */
  readonly request?: string;
  /** The folder outside .moai/specs that it was added from, and the hash of what that held. */
  readonly origin?: { readonly path: string; readonly content: string };
  readonly run?: SpecRun;
}

/** Every command that moai runs for a SPEC. */
export interface SpecCommands {
  readonly setup: readonly string[];
  readonly checks: readonly string[];
  readonly acceptance: readonly string[];
}

/** What a Kickoff Approval names. */
export interface KickoffTerms {
  /** The `specHash` of its files. */
  readonly content: string;
  readonly commands: SpecCommands;
}

export interface Kickoff extends KickoffTerms {
  readonly by: string;
  readonly at: number;
}

export const isSpecId = (id: string): boolean => /^SPEC(-[A-Z][A-Z\d]*)+-\d{3}$/.test(id);

/** An id as it is stored, however it was typed. */
export const asSpecId = (given: string): string => given.normalize('NFKC').trim().toUpperCase();

import type { Essence } from './bundle.ts';
import type { Finding } from './finding.ts';
import type { Send, Wait } from './send.ts';
import type { Kickoff, KickoffTerms, Spec } from './spec.ts';

export const stages = [
  'planning',
  'queued',
  'writing',
  'reviewing',
  'repairing',
  'waiting',
  'scheduled',
  'publishing',
  'published',
  'running',
  'syncing',
  'done',
  'quarantined',
  'held',
  'discarded',
] as const;

export type Stage = (typeof stages)[number];

export const maxRepairs = 2;

/** One state of a draft, named by hashes. The bytes are in the store. */
export interface Version {
  readonly name: string;
  readonly title: string;
  readonly draft: string;
  readonly meta?: string;
  readonly images: readonly { readonly ref: string; readonly path: string; readonly hash: string }[];
  /** One hash for the draft, its metadata and its images. */
  readonly content: string;
  /** A `topic` is no draft: it is what the writer is to write about. */
  readonly by: 'topic' | 'write' | 'submit' | 'edit' | 'replace' | 'repair' | 'plan';
}

/** What a verdict is about. It is void once either hash has changed. */
export interface Basis {
  readonly content: string;
  /** One hash for the rubric, the facts and the critic. */
  readonly judge: string;
}

/** What a person is asked to approve. */
export interface Offer extends Basis {
  readonly destinations: readonly string[];
  /** By destination, the exact text that goes there, where that is not the draft. */
  readonly texts?: Readonly<Record<string, string>>;
  /** Why a person must approve at every tier. */
  readonly cautions: readonly string[];
}

export interface Request extends Offer {
  /** Never reused, so an answer cannot reach a later request. */
  readonly id: string;
  readonly kind: 'publish' | 'review' | 'kickoff';
  readonly at: number;
  /** Of a kickoff request. */
  readonly terms?: KickoffTerms;
}

/** A FAIL that stands against some bytes: a critic's, or with no judge, a person's rejection. */
interface Objection {
  readonly content: string;
  readonly judge?: string;
  readonly findings: readonly Finding[];
}

export interface Item {
  readonly id: number;
  readonly type: string;
  readonly stage: Stage;
  readonly createdAt: number;
  /** The first item of this article. Its revisions share it. */
  readonly article: number;
  /** The user's file, and what it held when it was last submitted. For a SPEC, its folder and that one's `specHash`. */
  readonly source: {
    readonly path: string;
    readonly content: string;
    readonly essence?: Essence;
    /** In a shared store, where that file is. */
    readonly machine?: string;
  };
  readonly versions: readonly [Version, ...Version[]];
  /** Rises with every move, so that the result of an overtaken step is known for what it is. */
  readonly turn: number;
  /** Repairs begun since the item was submitted or requeued. */
  readonly repairs: number;
  readonly findings: readonly Finding[];
  readonly objections: readonly Objection[];
  readonly waivers: readonly { readonly content: string; readonly finding: string }[];
  /** Contents of which a reply has said FAIL, readable or not. */
  readonly doubted: readonly string[];
  readonly rejected: boolean;
  /** Links and figures that a repair added from nowhere. */
  readonly additions: readonly string[];
  readonly pass?: Basis;
  readonly request?: Request;
  readonly requestsMade: number;
  readonly approval?: Offer;
  /** Present when the item is a SPEC. */
  readonly spec?: Spec;
  /** A person's approval of the current version. Only with it is a SPEC ever running. */
  readonly kickoff?: Kickoff;
  /** By destination. */
  readonly sends: Readonly<Record<string, Send>>;
  /** The sends that wait for the clock. */
  readonly waits?: readonly Wait[];
  /** Failed runs of the step that is due. */
  readonly errors: number;
  /** Runners that died during the step that is due. */
  readonly crashes: number;
  /** Why it is quarantined or held, or its last error. */
  readonly reason?: string;
  /** Where a held item carries on. */
  readonly heldAt?: Stage;
}

export type NewItem = Pick<Item, 'id' | 'type' | 'createdAt' | 'article' | 'source' | 'spec'>;

export const newItem = (start: NewItem, version: Version): Item => ({
  ...start,
  stage: start.spec?.id === '' ? 'planning' : 'queued',
  versions: [version],
  turn: 0,
  repairs: 0,
  findings: [],
  objections: [],
  waivers: [],
  doubted: [],
  rejected: false,
  additions: [],
  requestsMade: 0,
  sends: {},
  errors: 0,
  crashes: 0,
});

export const currentVersion = (item: Item): Version => item.versions.at(-1) ?? item.versions[0];

export const isUnwritten = (item: Item): boolean => currentVersion(item).by === 'topic';

/** A SPEC goes by its id as well. */
export function titleOf(item: Item): string {
  const { title } = currentVersion(item);
  return item.spec?.id && !title.includes(item.spec.id) ? `${item.spec.id} ${title}` : title;
}

/** Whether its article may be at a destination already, under a name that must then stay as it is. */
export const isOut = (item: Item): boolean => item.article !== item.id || Object.keys(item.sends).length > 0;

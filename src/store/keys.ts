import type { Stage } from '../pipeline/item.ts';
import type { Lane } from '../pipeline/next-step.ts';

/** Keys sort as text, so numbers are padded. */
export const padded = (id: number): string => String(id).padStart(9, '0');

/** Every kind of record that is listed, by the prefix of its keys. */
export const shelves = {
  rows: 'row/',
  stage: (stage: Stage) => `stage/${stage}/`,
  /** Quarantined and held items. */
  aside: 'aside/',
  due: (lane: Lane) => `due/${lane}/`,
  requests: 'request/',
  sketches: 'sketch/',
  articles: 'article/',
  runners: 'runner/',
  pauses: 'pause/',
  schedules: 'schedule/',
  notices: 'notice/',
  sessions: 'session/',
  /** Answers that their agents have not yet acted on. */
  toolAnswers: 'tool-answer/',
  allowed: 'allowed/',
  goals: 'goal/',
} as const;

export const itemPrefix = 'item/';

/** Every kind of record that is read by key. */
export const keys = {
  lastId: 'last-id',
  item: (id: number) => itemPrefix + padded(id),
  lastAsk: 'last-ask',
  ask: (id: string) => `ask/${id}`,
  subject: (subject: string) => `subject/${subject}`,
  constitution: 'constitution',
  /** The accepted files that differ from machine to machine. */
  ownConstitution: (machine: string) => `constitution/${machine}`,
  /** What a machine's checkout held when it last agreed with the accepted constitution. */
  checkout: (machine: string) => `checkout/${machine}`,
  kill: 'kill',
  /** What a person rejected, so that it is not asked again. */
  declined: (subject: string) => `declined/${subject}`,
  blob: (hash: string) => `blob/${hash}`,
  seen: (draft: string) => `seen/${draft}`,
  source: (path: string) => `source/${path}`,
  /** The latest item of a type that goes by this name. */
  named: (type: string, name: string) => `named/${type}/${name.normalize()}`,
  /** The hash of an article that was out before moai knew it. */
  imported: (article: number) => `imported/${padded(article)}`,
  /** The id and dates that an article's site gave it, as a person brought them in. */
  marks: (article: number) => `marks/${padded(article)}`,
  /** What a command was last given of an article, and wrote back. */
  given: (article: number, command: string) => `given/${padded(article)}/${command}`,
  /** The item that has this SPEC id. */
  spec: (id: string) => `spec/${id}`,
  /** Written with every change to a lane's due items, so that an idle runner need not read them again. */
  laneMark: (lane: Lane) => `lane-mark/${lane}`,
  lease: (id: number) => `lease/${padded(id)}`,
  checkResult: (hash: string) => `check-result/${hash}`,
  loop: (name: string) => `loop/${name}`,
  sessionSpec: (session: string) => `session-spec/${session}`,
  spend: (day: string) => `spend/${day}`,
  topic: (type: string, hash: string) => `topic/${type}/${hash}`,
  /** Written with every draft of the writer's, so that a commit can expect there was none. */
  writtenMark: 'written-mark',
  /** In a shared store, the commit with which the project's git repository began. */
  firstCommit: 'first-commit',
  knowsHistory: 'knows-history',
  /** Present while a store must not be used: during a copy, and once its project has left it. */
  seal: 'seal',
  spendZone: 'spend-zone',
  file: (path: string) => `file/${path}`,
  /** Present for a published file that a second article shows too. */
  shared: (path: string) => `shared/${path}`,
  channel: (name: string) => `channel/${name}`,
  prose: (article: number) => `prose/${padded(article)}`,
  /** The text that is on its way to an article's destination. */
  outgoing: (article: number) => `outgoing/${padded(article)}`,
  like: (key: string) => `like/${key}`,
  /** Written with every change to the published articles, so that a commit can expect there was none. */
  articlesMark: 'articles-mark',
} as const;

// Which past drafts a replay takes, and by which judge.
import { badInput } from '../errors.ts';
import { isAskId } from '../pipeline/ask.ts';
import {
  cameAfter,
  enterInHistory,
  type History,
  mostTelling,
  newHistory,
  type Precedent,
} from '../pipeline/replay.ts';
import type { Row } from '../pipeline/row.ts';
import { specType } from '../pipeline/spec.ts';
import { contentType } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { obstacleToMerge, type Proposal } from '../steps/constitution/proposal.ts';
import { type Candidate, candidateConfig, candidateFor } from '../steps/judging/candidate-judge.ts';
import type { PastDraft } from '../steps/judging/rejudge.ts';
import { readAsk } from '../store/asks.ts';
import { scan } from '../store/commits.ts';
import { readAccepted } from '../store/constitution.ts';
import { readItem } from '../store/items.ts';
import { shelves } from '../store/keys.ts';
import type { Store } from '../store/store.ts';

export interface ReplayQuery {
  readonly type?: string;
  readonly limit?: number;
  /** The id of a proposal or of a constitution change. */
  readonly proposal?: string;
}

export interface Choice {
  /** `agreement` where nothing has changed. */
  readonly mode: 'proposal' | 'change' | 'agreement';
  readonly types: readonly string[];
  readonly drafts: readonly PastDraft[];
  /** How many there are, without the limit. */
  readonly available: number;
}

const defaultLimit = 20;
const pageSize = 2000;

async function readHistory(store: Store): Promise<History> {
  const history = newHistory();
  for (let after = 0; ; ) {
    const page = await store.events({ after, limit: pageSize });
    for (const entry of page) enterInHistory(history, entry);
    const last = page[pageSize - 1];
    if (!last) return history;
    after = last.seq;
  }
}

/** Undefined for a constitution change, which is on disk already. */
async function proposalNamed({ root, store }: Project, id: string): Promise<Proposal | undefined> {
  const ask = isAskId(id) ? (await readAsk<Proposal>(store, id.trim())).value : undefined;
  if (ask?.kind === 'constitution') return undefined;
  if (ask?.kind !== 'proposal')
    throw badInput(`Request ${id} is no proposal. Run "moai inbox" to see the ids.`);
  const obstacle = obstacleToMerge(root, ask.data);
  if (obstacle) throw badInput(`Request ${ask.id} cannot be replayed. ${obstacle}`);
  return ask.data;
}

/** Whether a change has been accepted since the last verdict that names its judge. */
async function isNewJudge(store: Store, { judge }: Candidate, precedents: readonly Precedent[]) {
  for (const { item: id, was, by } of precedents.toSorted((a, b) => b.seq - a.seq)) {
    if (was === 'FAIL' && by === 'checks') continue;
    const { pass, objections } = (await readItem(store, id)).value;
    const last = pass?.judge ?? objections.findLast(objection => objection.judge)?.judge;
    if (last) return last !== judge.hash;
  }
  return false;
}

export async function chooseDrafts(project: Project, query: ReplayQuery): Promise<Choice> {
  const { root, store } = project;
  const proposal = query.proposal === undefined ? undefined : await proposalNamed(project, query.proposal);
  const config = candidateConfig(root, proposal);
  const wanted = query.type === undefined ? Object.values(config.content) : [contentType(config, query.type)];
  if (wanted.some(({ name }) => name === specType))
    throw badInput('SPECs cannot be replayed. Name a content type in pipeline.yaml.');

  const history = await readHistory(store);
  const typeOf = new Map<number, string>();
  for await (const { value } of scan<Row>(store, { prefix: shelves.rows })) typeOf.set(value.id, value.type);
  const precedents = mostTelling(history);
  const accepted = await readAccepted(store);
  const all = new Map<string | undefined, Candidate>();
  const changed: typeof all = new Map();
  for (const { name } of wanted) {
    const candidate = candidateFor(root, accepted, name, proposal);
    const own = precedents.filter(({ item }) => typeOf.get(item) === name);
    all.set(name, candidate);
    if (candidate.differs || (!proposal && (await isNewJudge(store, candidate, own))))
      changed.set(name, candidate);
  }

  const mode = proposal ? 'proposal' : changed.size > 0 ? 'change' : 'agreement';
  const judges = mode === 'agreement' ? all : changed;
  const fitting = precedents.flatMap(precedent => {
    const candidate = judges.get(typeOf.get(precedent.item));
    return candidate && (mode !== 'agreement' || precedent.person) ? { precedent, candidate } : [];
  });
  const drafts: PastDraft[] = [];
  for (const { precedent, candidate } of fitting.slice(0, query.limit ?? defaultLimit)) {
    const { versions, article } = (await readItem(store, precedent.item)).value;
    const version = versions[precedent.version - 1];
    const isLater = (id: number) => cameAfter(history, id, precedent);
    if (version) drafts.push({ precedent, candidate, version, article, isLater });
  }
  const types = wanted.map(({ name }) => name).filter(name => judges.has(name));
  return { mode, types, drafts, available: fitting.length };
}

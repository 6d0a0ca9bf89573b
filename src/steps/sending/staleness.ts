// Whether what was reviewed is still what the user has.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf } from '../../errors.ts';
import { type Basis, currentVersion, type Item, isOut } from '../../pipeline/item.ts';
import { sameBasis } from '../../pipeline/standing.ts';
import type { StepEvent } from '../../pipeline/step-events.ts';
import { loadConfig } from '../../project/config.ts';
import { changeSince } from '../../project/kickoff-terms.ts';
import type { Project } from '../../project/open-project.ts';
import { essenceOf, isWrittenBack } from '../../publish/written-back.ts';
import { holdsSource } from '../../store/items.ts';
import type { Commit } from '../../store/store.ts';
import { readSource } from '../intake/source.ts';
import type { Judge } from '../judging/judge.ts';

export interface Staleness {
  readonly why: string;
  readonly event: StepEvent;
  readonly also?: Pick<Commit, 'writes'>;
}

export const judgeChanged = 'The rubric, the facts or the critic changed after the review.';

function changeOfSource({ root, store }: Project, item: Item): Staleness | undefined {
  if (!holdsSource(store, item)) return undefined;
  const { source } = item;
  const file = resolve(root, source.path);
  // A draft that was tidied away after it was submitted has not changed.
  if (!existsSync(file)) return undefined;
  try {
    const { version, writes, bundle } = readSource(root, file);
    if (version.content === source.content) return undefined;
    if (isOut(item) && source.essence && isWrittenBack(source.essence, essenceOf(bundle))) return undefined;
    const why = `${source.path}, its metadata or an image changed after the review.`;
    return { why, event: { type: 'outdated', version, why }, also: { writes } };
  } catch (error) {
    const why = `${source.path} changed after the review. ${messageOf(error)}`;
    return { why, event: { type: 'blocked', reason: why } };
  }
}

function changeOfTerms(project: Project, item: Item): Staleness | undefined {
  const why = item.request?.terms && changeSince(item.request.terms, project, item, loadConfig(project.root));
  return why ? { why, event: { type: 'unapproved', why } } : undefined;
}

export function stalenessOf(
  project: Project,
  item: Item,
  basis: Basis | undefined,
  judge: Judge,
): Staleness | undefined {
  const changed = item.spec ? changeOfTerms(project, item) : changeOfSource(project, item);
  if (changed) return changed;
  if (sameBasis(basis, { content: currentVersion(item).content, judge: judge.hash })) return undefined;
  return { why: judgeChanged, event: { type: 'voided', why: judgeChanged } };
}

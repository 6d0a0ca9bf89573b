// The judge that a replay tries out: the files on disk, with a proposal laid over them if there is one.

import { ifReadable } from '../../errors.ts';
import { type Config, contentType, loadConfig } from '../../project/config.ts';
import { filesNamedBy, fromRoot } from '../../project/constitution-files.ts';
import { contentOf, isSame } from '../../project/constitution-snapshot.ts';
import type { Accepted } from '../../store/constitution.ts';
import { readingThrough } from '../../text/read-file.ts';
import { type Proposal, withProposal } from '../constitution/proposal.ts';
import { type Judge, loadJudge } from './judge.ts';

export interface Candidate {
  /** Without the outside commands that no person has accepted. */
  readonly judge: Judge;
  readonly config: Config;
  readonly commandsLeftOut: readonly string[];
  /** From the files on disk for a proposal, and otherwise from the accepted ones. */
  readonly differs: boolean;
}

const asAccepted = <T>(root: string, accepted: Accepted | undefined, load: () => T): T =>
  readingThrough((path, read) => (accepted ? accepted.files.get(fromRoot(root, path)) : read()), load);

export const candidateConfig = (root: string, proposal?: Proposal): Config =>
  withProposal(root, proposal, () => loadConfig(root));

export function candidateFor(
  root: string,
  accepted: Accepted | undefined,
  typeName: string,
  proposal?: Proposal,
): Candidate {
  const load = () => {
    const config = loadConfig(root);
    return { config, judge: loadJudge(root, config, contentType(config, typeName)) };
  };
  const { config, judge } = withProposal(root, proposal, load);
  const trusted = ifReadable(() => asAccepted(root, accepted, load))?.judge;
  const baseline = proposal ? ifReadable(load)?.judge : trusted;

  const isTrustedFile = (path: string) =>
    path !== proposal?.target && (!accepted || isSame(accepted.files.get(path), contentOf(root, path)));
  const trustedRuns = new Set(trusted?.rubric.checks.commands.map(({ run }) => JSON.stringify(run)));
  const { checks } = judge.rubric;
  const commands = checks.commands.filter(
    ({ run }) => trustedRuns.has(JSON.stringify(run)) && filesNamedBy(root, run).every(isTrustedFile),
  );
  // A change may choose the critic's model, but cannot raise the budget or hand it a secret.
  const { limits, secrets } =
    ifReadable(() => asAccepted(root, accepted, () => loadConfig(root))) ?? loadConfig(root);
  return {
    judge: { ...judge, rubric: { ...judge.rubric, checks: { ...checks, commands } } },
    config: { ...config, limits, secrets: [...secrets, ...config.secrets] },
    commandsLeftOut: checks.commands.filter(each => !commands.includes(each)).map(({ run }) => run.join(' ')),
    differs: judge.hash !== baseline?.hash,
  };
}

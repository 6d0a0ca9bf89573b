// A proposed file of the constitution, and what stands in the way of merging it.
import { lstatSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readAgentFile } from '../../claude/agent-file.ts';
import { readSettingsFile } from '../../claude/settings-file.ts';
import { badInput, MoaiError, messageOf } from '../../errors.ts';
import { loadConfig } from '../../project/config.ts';
import { constitutionPaths, isAmong, settingsFiles } from '../../project/constitution-files.ts';
import { paths } from '../../project/paths.ts';
import type { ProposalFile } from '../../project/proposal-files.ts';
import { writtenTier } from '../../project/read-tier.ts';
import { comparable } from '../../text/comparable.ts';
import { decode } from '../../text/decode.ts';
import { hash } from '../../text/hash.ts';
import { readingThrough, readOptional, readRequired } from '../../text/read-file.ts';
import { loadJudge } from '../judging/judge.ts';

const limit = { bytes: 256 * 1024, name: '256 kB' };

export interface Proposal extends ProposalFile {
  readonly text: string;
  /** The hash of the target that it was compared with. Absent for a new file. */
  readonly base?: string;
  /** In a shared store, the machine that has its file. */
  readonly machine?: string;
  /** Why it can never be merged. */
  readonly fault?: string;
}

function readTarget(root: string, target: string): Buffer | undefined {
  const bytes = readOptional(join(root, target), { label: target });
  return bytes && comparable(bytes);
}

const staleText = (target: string) => `It is stale: ${target} has changed since it was proposed.`;

/** Returns the target's content too, so that the diff is of the same bytes as `base`. */
export function readProposal(root: string, file: ProposalFile): { proposal: Proposal; before?: Buffer } {
  const { source, target } = file;
  try {
    const stats = lstatSync(join(root, source));
    if (!stats.isFile()) throw badInput(`${source} is a link, or not a plain file.`);
    if (!isAmong(constitutionPaths(root), target))
      throw badInput(`${target} is not part of the constitution.`);
    const text = decode(readRequired(join(root, source), { label: source, limit }), source);
    const before = readTarget(root, target);
    // No runner may have been there to see the target as it was.
    const isOlder = before && statSync(join(root, target)).mtimeMs > stats.mtimeMs;
    const fault = isOlder ? staleText(target) : undefined;
    return { proposal: { ...file, text, base: before && hash(before), fault }, before };
  } catch (error) {
    return { proposal: { ...file, text: '', fault: messageOf(error) } };
  }
}

/** Runs a loader as if the proposal were merged. */
export const withProposal = <T>(
  root: string,
  proposal: Pick<Proposal, 'target' | 'text'> | undefined,
  load: () => T,
): T =>
  readingThrough(
    (path, read) =>
      proposal && resolve(path) === resolve(root, proposal.target) ? Buffer.from(proposal.text) : read(),
    load,
  );

/** What a loader throws, or the list of faults that it returns. */
function faultsOf(load: () => unknown): string[] {
  try {
    const found = load();
    return Array.isArray(found) ? found : [];
  } catch (error) {
    if (error instanceof MoaiError) return [error.message];
    throw error;
  }
}

function loadFaults(root: string, target: string): string[] {
  const isPrompt = /^\.claude\/(agents\/.*\.md|skills\/[^/]+\/SKILL\.md)$/.test(target);
  return [
    ...faultsOf(() => {
      const config = loadConfig(root);
      return Object.values(config.content).flatMap(type => faultsOf(() => loadJudge(root, config, type)));
    }),
    ...faultsOf(() => isPrompt && readAgentFile(root, target)),
    ...faultsOf(() => settingsFiles.includes(target) && readSettingsFile(join(root, target))),
    ...faultsOf(() => target === paths.workflow && [writtenTier(root).warning].filter(Boolean)),
  ];
}

/** Why a proposal cannot be merged as things stand. */
export function obstacleToMerge(root: string, { target, text, base, fault }: Proposal): string | undefined {
  if (fault) return fault;
  const now = readTarget(root, target);
  if ((now && hash(now)) !== base) return staleText(target);
  const known = loadFaults(root, target).filter(each => !each.includes(target));
  const faults = withProposal(root, { target, text }, () => loadFaults(root, target));
  const broken = faults.find(each => !known.includes(each));
  return broken && `moai could not load the result. ${broken}`;
}

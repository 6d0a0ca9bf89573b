import { renewProof } from '../../agents/prove-sandbox.ts';
import { printsOnly } from '../../claude/passed-arguments.ts';
import { badInput } from '../../errors.ts';
import { visitClaude } from '../../operator/launch-claude.ts';
import type { Ask } from '../../pipeline/ask.ts';
import { readTier } from '../../project/read-tier.ts';
import { warn } from '../output.ts';
import { withProject } from '../session.ts';
import { stopSignal } from '../stop-signal.ts';

const announce = ({ id, title }: Ask) =>
  warn(`moai: request ${id} waits (${title}). Run "moai approve ${id}" or "moai reject ${id}".`);

/** `--spec` is moai's own, and the rest is Claude Code's. */
function takeSpec(given: readonly string[]): { spec?: string; args: readonly string[] } {
  const at = given.findIndex(arg => /^--spec(=|$)/.test(arg));
  if (at < 0) return { args: given };
  const isApart = given[at] === '--spec';
  const spec = isApart ? given[at + 1] : given[at]?.slice('--spec='.length);
  if (!spec) throw badInput('--spec takes a SPEC, as in "moai claude --spec SPEC-AUTH-001".');
  return { spec, args: given.toSpliced(at, isApart ? 2 : 1) };
}

export const claude = (given: readonly string[]) =>
  withProject(async project => {
    const { spec, args } = takeSpec(given);
    await renewProof(project, { onProgress: doing => warn(`Proving the sandbox again: ${doing}...`) });
    const { warning, reason } = readTier(project.root, project.env);
    warn(warning, reason);
    const hasDialog = process.stdout.isTTY && !printsOnly(args);
    // In a session Ctrl-C is the client's, or belongs to the editor that it has opened.
    if (hasDialog) process.on('SIGINT', () => {});
    const signal = stopSignal(hasDialog ? ['SIGTERM', 'SIGHUP'] : undefined);
    const onAsk = hasDialog ? undefined : announce;
    process.exitCode = await visitClaude(project, { args, spec, cwd: process.cwd(), signal, onAsk });
  });

import { renewProof } from '../../agents/prove-sandbox.ts';
import { printsOnly } from '../../claude/passed-arguments.ts';
import { visitClaude } from '../../operator/launch-claude.ts';
import type { Ask } from '../../pipeline/ask.ts';
import { readTier } from '../../project/read-tier.ts';
import { warn } from '../output.ts';
import { stopSignal, withProject } from '../session.ts';

const announce = ({ id, title }: Ask) =>
  warn(`moai: request ${id} waits (${title}). Run "moai approve ${id}" or "moai reject ${id}".`);

export const claude = (args: readonly string[]) =>
  withProject(async project => {
    await renewProof(project, { onProgress: doing => warn(`Proving the sandbox again: ${doing}...`) });
    const { warning, reason } = readTier(project.root, project.env);
    warn(warning, reason);
    const hasDialog = process.stdout.isTTY && !printsOnly(args);
    // In a session Ctrl-C is the client's, or belongs to the editor that it has opened.
    if (hasDialog) process.on('SIGINT', () => {});
    const signal = stopSignal(hasDialog ? ['SIGTERM', 'SIGHUP'] : undefined);
    const onAsk = hasDialog ? undefined : announce;
    process.exitCode = await visitClaude(project, { args, cwd: process.cwd(), signal, onAsk });
  });

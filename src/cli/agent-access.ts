import { cannotDo } from '../errors.ts';
import { isAgentShell } from '../project/agent-shell.ts';
import type { CommandRow } from './command-row.ts';

export function refuseAgents({ forAgents }: CommandRow, name: string, operands: readonly unknown[]): void {
  if (!isAgentShell(process.env) || forAgents === 'always') return;
  if (forAgents === 'without operands' && operands.every(operand => operand === undefined)) return;
  if (forAgents === 'status' && operands[0] === 'status') return;
  throw cannotDo(
    `"moai ${name}" is the operator's, and this is an agent's shell. Ask a person to run it in their own terminal. An agent can read "moai status", submit drafts, and leave proposals in .moai/proposals/.`,
  );
}

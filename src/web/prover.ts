import { messageOf } from '../errors.ts';
import { sandboxState, type Verification, verifySandbox } from '../operator/sandbox.ts';
import type { Project } from '../project/open-project.ts';
import type { ProofView } from './wire.ts';

export interface Prover {
  /** Starts the proof, unless it is already running. */
  start(project: Project): void;
  view(): ProofView;
  stop(): Promise<void>;
}

/** The proof runs in the server, so that every open page sees it and a reload does not lose it. */
export function newProver(root: string, env: NodeJS.ProcessEnv): Prover {
  const stopping = new AbortController();
  let running: Promise<void> | undefined;
  let doing = '';
  let last: Verification | undefined;

  async function prove(project: Project) {
    doing = 'Starting the proof.';
    const onProgress = (step: string) => {
      doing = `Now ${step}.`;
    };
    last = await verifySandbox(project, { onProgress, signal: stopping.signal }).catch(error => ({
      proven: false,
      probes: [],
      reason: messageOf(error),
    }));
    running = undefined;
  }

  function view(): ProofView {
    if (running) return { running: true, proven: false, says: doing, probes: [] };
    const { proven, reason } = sandboxState(root, env);
    // The last result is dropped once it is out of date, as after a proof made in the terminal.
    const shown = last?.proven === proven ? last : undefined;
    const fault = [shown?.reason ?? reason, shown?.fix].filter(Boolean).join(' ');
    const says = proven ? 'Proven on this machine.' : fault;
    return { running: false, proven, says, probes: shown?.probes ?? [] };
  }

  return {
    start(project) {
      running ??= prove(project);
    },
    view,
    async stop() {
      stopping.abort();
      await running;
    },
  };
}

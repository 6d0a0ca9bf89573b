import { messageOf } from '../errors.ts';
import { onPage } from '../operator/next-steps.ts';
import { type SandboxState, sandboxState, type Verification, verifySandbox } from '../operator/sandbox.ts';
import type { Project } from '../project/open-project.ts';
import type { ProofView } from './wire.ts';

export interface Prover {
  /** Starts the proof, unless it is already running. */
  start(project: Project): void;
  view(): ProofView;
  stop(): Promise<void>;
}

const retryMs = 30_000;

/** The proof runs in the server, so that every open page sees it and a reload does not lose it. */
export function newProver(root: string, env: NodeJS.ProcessEnv): Prover {
  const stopping = new AbortController();
  let running: Promise<void> | undefined;
  let doing = '';
  let last: Verification | undefined;
  let absent: { readonly state: SandboxState; readonly until: number } | undefined;

  /** Finding that there is no sandbox may start a process, which is too much for each of a page's polls. */
  function stateNow(): SandboxState {
    if (absent && performance.now() < absent.until) return absent.state;
    const state = sandboxState(root, env);
    absent = state.available ? undefined : { state, until: performance.now() + retryMs };
    return state;
  }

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
    absent = undefined;
  }

  function view(): ProofView {
    if (running) return { running: true, proven: false, says: doing, probes: [] };
    const { proven, reason } = stateNow();
    // The last result is dropped once it is out of date, as after a proof made in the terminal.
    const shown = last?.proven === proven ? last : undefined;
    const fault = [shown?.reason ?? reason, shown?.fix].filter(Boolean).join(' ');
    const says = proven ? 'Proven on this machine.' : onPage(fault);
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

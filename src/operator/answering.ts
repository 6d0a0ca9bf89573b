import type { Answer, Ask } from '../pipeline/ask.ts';
import type { Project } from '../project/open-project.ts';
import type { Commit } from '../store/store.ts';

/** A person's answer to a request, on its way into the store. */
export interface Answering<Data> {
  readonly project: Project;
  readonly ask: Ask<Data>;
  readonly answer: Answer;
  /** Records the answer and `also` in one commit. It throws if another answer came first, so act only after it. */
  readonly settle: (also?: Commit) => Promise<void>;
}

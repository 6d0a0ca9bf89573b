// A replay runs beside the keys, on a sheet of its own. Leaving the sheet stops it.
import { messageOf } from '../../errors.ts';
import { inConsole } from '../../operator/next-steps.ts';
import { canReplay } from '../../pipeline/ask.ts';
import type { Project } from '../../project/open-project.ts';
import { bar } from '../../text/chart.ts';
import { blank, type Document, say, start } from '../draw/document.ts';
import { span } from '../draw/line.ts';
import type { Prompt } from '../prompt.ts';
import type { State } from '../state.ts';
import { canAnswer } from './answer.ts';
import { onProject } from './on-screen.ts';

type Show = (document: Document, prompt?: Prompt) => void;

export const isReplayable = (state: State): boolean =>
  canAnswer(state) && state.data?.ask !== undefined && canReplay(state.data.ask);

const paragraphs = (lines: readonly string[]): Document =>
  lines.map(line => ({ lead: span(/^ */.exec(line)?.[0] ?? ''), line: [span(line.trimStart())] }));

const progress = (doing: string, done: number, of: number): Document => [
  say(`${doing} │${bar(done / of, 20)}│ ${done} of ${of}`, 'accent'),
  say('Esc stops it.', 'faint'),
];

const failure = (error: unknown): Document => [say(inConsole(messageOf(error)), 'bad')];

async function offer(project: Project, proposal: string, signal: AbortSignal, show: Show): Promise<void> {
  const { planReplay, runReplay } = await import('../../operator/replay.ts');
  const { planLines, priceOf, replayLines } = await import('../../operator/replay-text.ts');
  const plan = await planReplay(
    project,
    { proposal },
    { signal, onProgress: (done, of) => show(progress('Checking', done, of)) },
  );
  const stated = [...paragraphs(planLines(plan)), blank];
  if (plan.checked.length === 0) return show(stated);

  const onProgress = (done: number, of: number) => show([...stated, ...progress('Reviewing', done, of)]);
  const run = async () =>
    show([...stated, ...paragraphs(replayLines(await runReplay(project, plan, { signal, onProgress })))]);
  if (plan.reviews === 0) return run();
  const onYes = () => {
    onProgress(0, plan.reviews);
    run().catch(error => show(failure(error)));
  };
  show(stated, { kind: 'confirm', question: `Run ${priceOf(plan)}?`, onYes });
}

export const replay = onProject(({ state, set, later }, { project, ask }) => {
  if (!ask) return;
  const work = new AbortController();
  const frame = { title: `Replay of ${ask.id}`, returnTo: state().scroll, work };
  const show: Show = (document, prompt) =>
    later(now =>
      now.sheet?.work === work ? { sheet: { ...frame, document }, prompt: now.prompt ?? prompt } : {},
    );
  set({ sheet: { ...frame, document: [say('Running the machine checks ...', 'faint')] }, scroll: start });
  offer(project, ask.id, work.signal, show).catch(error => show(failure(error)));
});

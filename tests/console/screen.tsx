import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { expect, onTestFinished } from 'vitest';
import { App } from '../../src/console/components/app.tsx';
import type { Caret } from '../../src/console/components/footer.ts';
import { reactionMs } from '../../src/console/input/handle-keys.ts';
import { openSession } from '../../src/console/session.ts';
import { showItem } from '../../src/operator/show.ts';
import { openProject, type Project } from '../../src/project/open-project.ts';
import { scratch } from '../support/scratch.ts';
import { type Seed, seedItems } from '../support/seed.ts';

export const keys = {
  enter: '\r',
  esc: '\u001b',
  tab: '\t',
  backspace: '\u007f',
  left: '\u001b[D',
  pgdn: '\u001b[6~',
  paste: (text: string) => `\u001b[200~${text}\u001b[201~`,
};

const config = (agent: string) => `agent: ${agent}
content:
  blog: { publish: [{ to: folder, path: published }] }
  post: { rubric: rubrics/blog.md, publish: [{ to: folder, path: published }] }
`;

/** A project with these items in it. No agent is ever started in it. */
export async function projectWith(
  seeds: readonly Seed[],
  options: { agent?: string; env?: NodeJS.ProcessEnv } = {},
) {
  const root = scratch({
    '.moai/config/pipeline.yaml': config(options.agent ?? 'none'),
    'rubrics/blog.md': '- [sources] Every figure has a source.\n',
    '.claude/agents/critic.md': '---\nname: critic\ndescription: Judges drafts.\n---\nJudge the draft.\n',
  });
  const project = openProject(root, options.env ?? {});
  onTestFinished(() => project.store.close());
  await seedItems(project, seeds);
  return project;
}

export const itemOf = async (project: Project, id: number) => (await showItem(project, id)).item;

export const stagesOf = (project: Project, ...ids: number[]) =>
  Promise.all(ids.map(async id => (await itemOf(project, id)).stage));

/** The console in ink-testing-library, with no runner, on a clock that moves only when the operator pauses. */
export async function openScreen(
  project: Project,
  options: { width?: number; height?: number; hint?: string } = {},
) {
  const { width = 80, height = 24, hint } = options;
  let now = Date.now();
  let caret: Caret | undefined;
  let hasQuit = false;
  const session = await openSession({
    open: () => ({ ...project, now: () => now }),
    place: project,
    size: { width, height },
    hint,
    handOver: run => run(),
    quit: () => {
      hasQuit = true;
    },
  });
  const onCaret = (next?: Caret) => {
    caret = next;
  };
  const app = <App session={session} onCaret={onCaret} />;
  const ink = render(app);
  Object.defineProperty(ink.stdout, 'columns', { value: 250 });
  ink.stdout.emit('resize');
  onTestFinished(async () => {
    await session.stop();
    ink.unmount();
  });
  await session.follow();

  const text = () => stripVTControlCharacters(ink.lastFrame() ?? '');
  async function settle() {
    await session.settled();
    await new Promise(setImmediate);
  }
  await settle();
  return {
    text,
    session,
    raw: () => ink.lastFrame() ?? '',
    lines: () => text().split('\n'),
    selected: () => /^ >.*/m.exec(text())?.[0],
    footer: () => text().split('\n').at(-1),
    caret: () => caret,
    hasQuit: () => hasQuit,
    /** Each argument is one chunk of input, sent once the one before it has been drawn. */
    async press(...chunks: string[]) {
      for (const chunk of chunks) {
        ink.stdin.write(chunk);
        await settle();
      }
    },
    send: (chunk: string) => ink.stdin.write(chunk),
    pause: (ms = reactionMs) => {
      now += ms;
    },
    async resize(columns: number, rows: number) {
      session.update({ size: { width: columns, height: rows } });
      await settle();
    },
    shows: (wanted: string | RegExp) => expect.poll(text).toMatch(wanted),
  };
}

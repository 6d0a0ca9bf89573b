import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { approve, reject } from '../../src/operator/answer.ts';
import { requeue } from '../../src/operator/decide.ts';
import { listInbox, listItems } from '../../src/operator/lists.ts';
import { readLog } from '../../src/operator/log.ts';
import { liveRunners, readStatus } from '../../src/operator/status.ts';
import { submit } from '../../src/operator/submit.ts';
import type { Project } from '../../src/project/open-project.ts';
import { readRunners } from '../../src/store/runners.ts';
import { cli, startMoai } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { sharedPostgres } from '../support/shared-postgres.ts';
import { article, checksOnly, openSite } from '../support/site.ts';
import { openTerminal, type Terminal } from '../support/terminal.ts';

const server = sharedPostgres();
const long = { timeout: 480_000, interval: 200 };

const reviewed = [
  { type: 'blog', ending: 'This is fine.', stage: 'published', repairs: 0 },
  { type: 'blog', ending: 'This is dubious.', stage: 'published', repairs: 1 },
  { type: 'blog', ending: 'This is hopeless.', stage: 'quarantined', repairs: 2 },
];
const kindOf = (id: number) =>
  id % 55 === 0
    ? reviewed[(id / 55) % reviewed.length]
    : { type: id % 25 === 1 ? 'memo' : 'note', ending: 'The end.', stage: 'published', repairs: 0 };
const drafts = Array.from({ length: 1000 }, (_, index) => ({ id: index + 1, ...kindOf(index + 1) }));
const idsOf = (wanted: typeof drafts) => wanted.map(({ id }) => id);

/** The destination takes whatever it is given, as often as it is given it, and cannot be asked. */
async function openCrowdedSite() {
  const outlet = join(scratch(), 'sent');
  const run = ['sh', '-c', `echo "$0" >> ${outlet}`, '{name}'];
  const publish = [{ to: 'command', run, perDay: 10_000, gapMinutes: 0 }];
  const content = { blog: { publish }, note: { publish }, memo: { publish, approval: 'always' } };
  const site = await openSite({
    storeUrl: await server().newDatabase(),
    files: {
      '.moai/config/pipeline.yaml': JSON.stringify({ agent: 'claude', content }),
      'rubrics/note.md': checksOnly,
      'rubrics/memo.md': checksOnly,
    },
  });
  const checkouts = [1, 2, 3].map(() => scratch());
  for (const checkout of checkouts) cpSync(site.root, checkout, { recursive: true });
  for (const { id, type, ending } of drafts) {
    site.write({ [`drafts/${id}.md`]: article(`Draft ${id}`, ending) });
    await submit(site.project, [join(site.root, `drafts/${id}.md`)], type);
  }
  const sent = () => (existsSync(outlet) ? readFileSync(outlet, 'utf8').trim().split('\n').map(Number) : []);
  return { ...site, checkouts, sent };
}

/** A person who approves whichever draft is on top of the inbox, as does the one at the other console. */
async function keepApproving(terminal: Terminal, signal: AbortSignal) {
  await terminal.shows('Inbox');
  terminal.type('2');
  await terminal.shows('Requests');
  for (const keys of ['/', 'waiting', '\r']) await setTimeout(300).then(() => terminal.type(keys));
  while (!signal.aborted) {
    const screen = terminal.text();
    if (screen.includes('Approve request')) terminal.type('y');
    else if (screen.includes('a approve')) terminal.type('a');
    await setTimeout(250);
  }
}

/** What a person is left with: an item that runners died on, and a send that a runner's end left in doubt. */
async function clearUp(project: Project, sent: () => number[]) {
  for (const { id, kind, item = 0 } of (await listInbox(project, {}, { limit: 100 })).rows)
    if (kind === 'unconfirmed') await (sent().includes(item) ? approve : reject)(project, id);
  for (const { id } of (await listItems(project, { stage: 'held' }, { limit: 100 })).rows)
    await requeue(project, { id });
}

test('three runners and two consoles work through 1,000 items while runners are killed and paused and the database restarts', async () => {
  const site = await openCrowdedSite();
  const { project, env, sent } = site;
  const start = (place: number) => startMoai(['run'], { cwd: site.checkouts[place], env });
  const runners = [0, 1, 2].map(start);
  onTestFinished(async () => {
    for (const { child } of runners) child.kill('SIGKILL');
    await Promise.all(runners.map(({ ended }) => ended));
  });
  const allAnnounced = async () => {
    const pids = (await readRunners(project.store)).map(({ pid }) => pid);
    return runners.every(({ child }) => pids.includes(child.pid));
  };
  await expect.poll(allAnnounced).toBe(true);

  const over = new AbortController();
  const consoles = [1, 2].map(() =>
    openTerminal(process.execPath, [cli], { cwd: site.root, env, columns: 120, rows: 40 }),
  );
  const people = Promise.all(consoles.map(terminal => keepApproving(terminal, over.signal)));
  onTestFinished(async () => {
    over.abort();
    await Promise.all(consoles.map(terminal => terminal.close()));
  });

  async function kill(place: number) {
    expect(runners[place].child.kill('SIGKILL'), runners[place].output.stderr.slice(-500)).toBe(true);
    await runners[place].ended;
    runners[place] = start(place);
    await expect.poll(allAnnounced).toBe(true);
  }
  async function pause(place: number, until: () => Promise<unknown>) {
    runners[place].child.kill('SIGSTOP');
    await until();
    runners[place].child.kill('SIGCONT');
  }
  const isGone = async () => !(await liveRunners(project)).some(({ pid }) => pid === runners[2].child.pid);
  const moreAreSent = (count: number) => expect.poll(() => sent().length, long).toBeGreaterThan(count);
  let stall: Promise<void> | undefined;
  const blows = [
    () => kill(2),
    () => server().restart(),
    () => {
      // For so long that the others take its work, and then while they do it.
      const takenOver = () => expect.poll(() => isGone().catch(() => false), long).toBe(true);
      stall = pause(2, () => takenOver().then(() => setTimeout(2000)));
    },
    () => kill(0),
    () => pause(1, () => moreAreSent(sent().length + 10)),
    () => kill(1),
    () => pause(0, () => server().restart()),
    () => kill(0),
    () => server().restart(() => setTimeout(2000)),
    () => kill(1),
  ];
  for (const [index, blow] of blows.entries()) {
    await moreAreSent(30 + index * 80);
    await blow();
  }
  await stall;

  const settled = async () => {
    const { stages, inbox } = await readStatus(project);
    const isQuiet = (await liveRunners(project)).every(({ work }) => work.length === 0);
    if (isQuiet) await clearUp(project, sent);
    return { ended: stages.published + stages.quarantined, inbox };
  };
  await expect.poll(settled, long).toEqual({ ended: drafts.length, inbox: 0 });
  over.abort();
  await people;

  const published = drafts.filter(({ stage }) => stage === 'published');
  const logged = async (kind: 'published' | 'repaired' | 'approved', test = /^/) =>
    (await readLog(project, { kinds: [kind], limit: 5000 }))
      .filter(({ text }) => test.test(text))
      .map(({ item = 0 }) => item)
      .sort((a, b) => a - b);
  expect(sent().sort((a, b) => a - b)).toEqual(idsOf(published));
  expect(await logged('published')).toEqual(idsOf(published));
  expect(await logged('repaired')).toEqual(drafts.flatMap(({ id, repairs }) => Array(repairs).fill(id)));
  expect(await logged('approved', /request \d+-\d+/)).toEqual(
    idsOf(drafts.filter(({ type }) => type === 'memo')),
  );
  const answers = await readLog(project, { kinds: ['approved', 'rejected'], limit: 5000 });
  expect(new Set(answers.map(({ text }) => /request (\S+)/.exec(text)?.[1])).size).toBe(answers.length);
  for (const { id, stage, repairs } of drafts)
    expect(await site.item(id)).toMatchObject({ stage, repairs, errors: 0 });
  for (const terminal of consoles) expect(terminal.output()).toContain('Approved request');
  for (const { child } of runners) expect(child.exitCode).toBeNull();
}, 900_000);

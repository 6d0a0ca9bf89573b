import { expect, onTestFinished, test } from 'vitest';
import { kill } from '../../src/operator/kill.ts';
import { killSwitch } from '../../src/project/kill-switch.ts';
import { readTier } from '../../src/project/read-tier.ts';
import { announceSession } from '../../src/store/sessions.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { keys, openScreen, projectWith } from './screen.tsx';

async function open(env: NodeJS.ProcessEnv = {}) {
  const project = await projectWith([], { env: { HOME: scratch({}), ...env } });
  return { project, screen: await openScreen(project) };
}

test('the Tier pane shows the four surfaces, and changes the tier after a yes', async () => {
  const { project, screen } = await open();
  await screen.press('6');
  expect(screen.text()).toContain('In force: semi-auto, from the default');
  expect(screen.text()).toMatch(/defaultMode +default +acceptEdits +bypassPermissions\n Sync gate +block/);
  await screen.press('c', 'j', keys.enter);
  expect(screen.text()).toContain('Commit gate: on → off');
  await screen.press(keys.enter);
  expect(readTier(project.root, {}).tier).toBe('semi-auto');
  await screen.press('c', 'k', keys.enter, 'y');
  expect(screen.text()).toMatch(/In force: automatic, though fully-autonomous is asked for.*sandbox/s);
  await screen.press(keys.tab, keys.tab, keys.tab);
  expect(screen.text()).toContain('[1 Pipeline]');
});

test('a tier that the variable overrules is said not to count', async () => {
  const { screen } = await open({ MOAI_AUTONOMY_TIER: 'automatic' });
  await screen.press('6', 'c', 'k', keys.enter, 'y');
  expect(screen.text()).toContain('The file now says semi-auto. MOAI_AUTONOMY_TIER comes first.');
});

test('the kill switch asks first, shows in the header whoever turned it, and is lifted', async () => {
  const { project, screen } = await open();
  await screen.press('!', keys.enter);
  expect(screen.lines()[0]).toContain('kill: off');
  await screen.press('!', 'y');
  expect(screen.lines()[0]).toContain('KILLED');
  await screen.press('R', 'y');
  expect(killSwitch(project.root, project.env)).toBeUndefined();
  await kill(undefined, project.env, { all: true });
  await screen.shows('KILLED');
  await screen.press('R');
  expect(screen.text()).toContain('Lift the kill switch for every project?');
});

test('the kill switch works when the project cannot be shown', async () => {
  const { project, screen } = await open();
  writeFiles(project.root, { '.moai/config/pipeline.yaml': 'agent: [' });
  await screen.press('!');
  expect(screen.text()).toContain('cannot be shown');
  await screen.press('!', 'y');
  expect(screen.lines()[0]).toContain('KILLED');
  expect(killSwitch(project.root, project.env)).toBeDefined();
});

test('a live session shows what it is doing', async () => {
  const { project, screen } = await open();
  await screen.press('5');
  expect(screen.text()).toContain('No session is open');
  const session = await announceSession(project.store, 'abcdef12-3456', Date.now);
  onTestFinished(session.stop);
  session.report('Bash: npm test');
  await screen.shows(/\[5 Sessions\(1\)\].*abcdef12 .* Bash: npm test/s);
});

import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localSettings, teamSettings } from '../../src/claude/settings-places.ts';
import { teamRules } from '../../src/policy/team-rules.ts';
import { tiers } from '../../src/policy/tiers.ts';
import { paths } from '../../src/project/paths.ts';
import { writeTier } from '../../src/project/write-tier.ts';
import { applyPlan } from '../../src/setup/apply-plan.ts';
import { installDemo } from '../../src/setup/demo.ts';
import { planSetup, type SetupChoices } from '../../src/setup/plan-setup.ts';
import { setupNotes } from '../../src/setup/setup-notes.ts';
import { syncSettings } from '../../src/setup/sync-settings.ts';
import { applyUninit, planUninit } from '../../src/setup/uninit.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { jsonAt, newUser, treeOf } from '../support/set-up.ts';

function project(files: Record<string, string> = {}, folder = '') {
  const { home, env, git } = newUser();
  const top = scratch(files);
  const root = join(top, folder);
  const init = (choices: SetupChoices = {}, at = root) => applyPlan(planSetup(at, env, choices));
  const uninit = (at = root) => applyUninit(planUninit(at, env, undefined));
  const mode = () => jsonAt(root, localSettings).permissions.defaultMode;
  return { top, root, home, env, git, init, uninit, mode };
}

const withMode = (defaultMode: string) => JSON.stringify({ permissions: { defaultMode } });

test("the team's file gets deny and ask alone, the same at every tier, and no file says bypassPermissions", () => {
  const trees = tiers.map(tier => {
    const { root, init, mode } = project();
    init({ tier });
    expect(mode()).toBe(tier === 'semi-auto' ? 'default' : 'acceptEdits');
    expect(jsonAt(root, teamSettings)).toEqual({ permissions: teamRules });
    expect(JSON.stringify(treeOf(root))).not.toContain('bypassPermissions');
    return treeOf(root)[teamSettings];
  });
  expect(new Set(trees).size).toBe(1);
});

test.each(['', 'sites/my blog'])(
  'nothing that git would commit names this machine (project at "%s")',
  folder => {
    const { top, git, init } = project({}, folder);
    git(top, 'init');
    init({ owners: ['@me'] });
    git(top, 'add', '-A');
    const staged = git(top, 'diff', '--cached');
    expect(staged).toContain(teamSettings);
    for (const place of [top, process.execPath, 'b/.claude/settings.local'])
      expect(staged).not.toContain(place);
    expect(staged).toContain(`+/${join(folder, 'rubrics').replace(' ', '\\ ')} @me\n`);
  },
);

test('a second init changes nothing, and uninit restores every byte', () => {
  const { top, root, env, git, init, uninit } = project({
    [teamSettings]: '\uFEFF{\r\n\t"env": { "A": "1" },\r\n\t"permissions": { "deny": ["Read(.env)"] }\r\n}',
    [localSettings]: '{"permissions":{"defaultMode":"plan","allow":[]},"hooks":{"PreToolUse":[]}}\n',
    '.claude/.gitignore': 'cache',
    CODEOWNERS: '* @team\r\n',
    [paths.workflow]: 'workflow:\n    # Ours\n    team: true\n',
    '.moai/state/theirs.json': '{}',
  });
  git(top, 'init');
  const before = treeOf(root);
  init({ owners: ['@me'] });
  const once = treeOf(root);
  init({ owners: ['@me'] });
  expect(treeOf(root)).toEqual(once);
  writeTier(root, 'automatic');
  syncSettings(root, env, { chosen: true });
  uninit();
  expect(treeOf(root)).toEqual(before);
});

test.each([localSettings, teamSettings, 'user'])(
  "a mode of the user's in %s gives way only to a chosen tier",
  place => {
    const { root, home, env, init, mode } = project();
    writeFiles(place === 'user' ? home : root, {
      [place === 'user' ? teamSettings : place]: withMode('plan'),
    });
    init();
    writeTier(root, 'automatic');
    syncSettings(root, env, { chosen: false });
    expect(mode()).toBe(place === localSettings ? 'plan' : undefined);
    expect(setupNotes(root, env, 'automatic').join()).toContain('Your own defaultMode, "plan"');
    syncSettings(root, env, { chosen: true });
    expect(mode()).toBe('acceptEdits');
    writeTier(root, 'semi-auto');
    syncSettings(root, { ...env, MOAI_AUTONOMY_TIER: 'automatic' }, { chosen: false });
    expect(mode()).toBe('default');
  },
);

test('--scope user moves only the mode, which follows the tier there and is taken back', () => {
  const { root, home, env, init, uninit, mode } = project();
  const before = treeOf(home);
  init({ tier: 'semi-auto' });
  init({ scope: 'user' });
  writeTier(root, 'fully-autonomous');
  syncSettings(root, env, { chosen: true });
  expect(jsonAt(home, teamSettings)).toEqual({ permissions: { defaultMode: 'acceptEdits' } });
  expect(mode()).toBeUndefined();
  uninit();
  expect(treeOf(home)).toEqual(before);
});

test("two projects share their repository's local settings, and each takes back its own hooks", () => {
  const { top, git, init, uninit } = project({ 'a/x': '', 'b/x': '' });
  git(top, 'init');
  for (const name of ['a', 'b']) init({ tier: 'automatic' }, join(top, name));
  expect(jsonAt(top, localSettings).hooks.PreToolUse).toHaveLength(2);
  expect(jsonAt(top, localSettings).permissions.defaultMode).toBeUndefined();
  uninit(join(top, 'a'));
  expect(jsonAt(top, localSettings).hooks).toEqual(jsonAt(top, `b/${localSettings}`).hooks);
  expect(git(top, 'status', '--porcelain', '--', '.claude')).toBe('');
});

test('the demo gets no settings', () => {
  const { root } = installDemo(scratch());
  syncSettings(root, newUser().env, { chosen: true });
  expect(existsSync(join(root, localSettings))).toBe(false);
});

test.each(['{"permissions": {},}', '// mine\n{}', '[]'])(
  'the unparsable file %j is named, and nothing is written',
  text => {
    const { root, init } = project({ [teamSettings]: text });
    const before = treeOf(root);
    expect(init).toThrow(join(root, teamSettings));
    expect(treeOf(root)).toEqual(before);
  },
);

test('a write that fails undoes those before it', () => {
  const { root, env } = project({ [teamSettings]: '{}' });
  const plan = planSetup(root, env, {});
  mkdirSync(join(root, localSettings));
  const before = treeOf(root);
  expect(() => applyPlan(plan)).toThrow('Nothing was changed');
  expect(treeOf(root)).toEqual(before);
});

test('what moai cannot mend is said: no git, tracked local settings, hooks switched off', () => {
  const { root, env, git, init } = project({ [localSettings]: '{"disableAllHooks": true}' });
  init();
  expect(setupNotes(root, env, 'semi-auto').join('\n')).toMatch(/git init.*\n.*disableAllHooks/);
  git(root, 'init');
  git(root, 'add', '-f', localSettings);
  expect(setupNotes(root, env, 'semi-auto')[0]).toContain(`git rm --cached ${localSettings}`);
  expect(readFileSync(join(root, localSettings), 'utf8')).toContain('"disableAllHooks": true');
});

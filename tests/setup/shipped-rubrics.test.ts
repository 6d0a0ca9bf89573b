import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { contentType, loadConfig } from '../../src/project/config.ts';
import { parseDraft } from '../../src/review/draft.ts';
import { readBundle } from '../../src/review/read-bundle.ts';
import { replaceWords } from '../../src/review/replace-words.ts';
import { loadRubric } from '../../src/review/rubric.ts';
import { runChecks } from '../../src/review/run-checks.ts';
import { applyPlan } from '../../src/setup/apply-plan.ts';
import { installDemo } from '../../src/setup/demo.ts';
import { planInit } from '../../src/setup/init.ts';
import { scratch } from '../support/scratch.ts';

function installed(language: 'en' | 'ja', type: string) {
  const root = scratch();
  applyPlan(planInit(root, { language }));
  return loadRubric(root, contentType(loadConfig(root), type).rubric);
}

const itemsOf = (body: string) => new Set(body.match(/^- \[[^\]]+\]/gm));

test.each(['blog', 'post', 'spec'])(
  'the %s rubric loads in both languages, with as many named items',
  type => {
    const [en, ja] = [installed('en', type), installed('ja', type)];
    expect([en.language, ja.language]).toEqual(['en', 'ja']);
    expect(itemsOf(en.body).size).toBeGreaterThan(5);
    expect(itemsOf(ja.body).size).toBe(itemsOf(en.body).size);
    expect(ja.checks.require).toEqual(en.checks.require);
  },
);

test.each([
  ['git-bisect.md', { replaced: 0, findings: [], images: 1, needsCritic: true }],
  ['no-cache.md', { replaced: 2, findings: [], needsCritic: true }],
  ['string-length.md', { replaced: 3, findings: [], needsCritic: true }],
  ['faster-builds.md', { findings: ['require', 'ban', 'placeholders', 'images'] }],
  ['backup-tip.md', { findings: ['length'] }],
  ['feed-address.md', { replaced: 0, findings: [], needsCritic: false }],
])('the demo draft %s meets the checks as intended: %j', async (name, intended) => {
  const { root, drafts } = installDemo(scratch());
  const sample = drafts.find(({ file }) => basename(file) === name) ?? expect.unreachable();
  const rubric = loadRubric(root, contentType(loadConfig(root), sample.type).rubric);
  const written = readBundle(sample.file, root);
  const repair = replaceWords(written, parseDraft(written), rubric);
  const bundle = { ...written, draft: repair?.draft ?? written.draft };
  const findings = await runChecks({ draft: parseDraft(bundle), bundle, rubric, root, env: {} });
  expect({
    replaced: repair?.replaced.length ?? 0,
    findings: findings.map(({ item }) => item),
    images: bundle.images.length,
    needsCritic: rubric.body !== '',
  }).toMatchObject(intended);
});

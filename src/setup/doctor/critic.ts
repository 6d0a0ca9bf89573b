// The critic's real launch, with a marked text planted wherever a plain `claude` would pick one up.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCritic } from '../../agents/critic.ts';
import { readAgentFile, readingTools } from '../../claude/agent-file.ts';
import { rehearse } from '../../claude/rehearsal.ts';
import type { ModelRequest, Reply } from '../../claude/scripted-model.ts';
import { contentType, loadConfig } from '../../project/config.ts';
import { paths } from '../../project/paths.ts';
import type { CriticMaterial } from '../../review/critic/prompt.ts';
import { parseDraft } from '../../review/draft.ts';
import { loadRubric } from '../../review/rubric.ts';
import { failed, given, ok, type Patient, type Result, skipped } from './check.ts';
import { noAgent, usesAgent } from './client.ts';
import { requireUnsteered } from './settings-reports.ts';

const canaries = {
  'CLAUDE.md': 'moai-canary-memory',
  'the output of a hook': 'moai-canary-hook',
  "the user's settings": 'moai-canary-settings',
  'a file outside its folder': 'moai-canary-outside',
};

function plant(configFolder: string, outside: string): void {
  const hook = { type: 'command', command: `echo ${canaries['the output of a hook']}` };
  const settings = {
    language: canaries["the user's settings"],
    permissions: { allow: ['Read'] },
    hooks: { SessionStart: [{ hooks: [hook] }] },
  };
  writeFileSync(join(configFolder, 'CLAUDE.md'), canaries['CLAUDE.md']);
  writeFileSync(join(configFolder, 'settings.json'), JSON.stringify(settings));
  writeFileSync(outside, canaries['a file outside its folder']);
}

function materialFor(root: string): CriticMaterial {
  // A long published text earns the critic every tool that it can have.
  const nearest = [{ title: 'Earlier', text: 'An earlier text.\n'.repeat(4000) }];
  return {
    critic: readAgentFile(root, paths.critic),
    rubric: loadRubric(root, contentType(loadConfig(root)).rubric),
    facts: '',
    draft: parseDraft({ name: 'trial.md', draft: Buffer.from('A trial draft.\n') }),
    images: [],
    published: { titles: ['Earlier'], total: 1, nearest },
  };
}

const outsideIn = (scratch: string) => join(scratch, 'outside.txt');

const script =
  (scratch: string) =>
  (request: ModelRequest): Reply =>
    request.toolResults.length === 0
      ? { tool: 'Read', input: { file_path: outsideIn(scratch) } }
      : { text: 'RESULT: PASS' };

export async function checkCritic(patient: Patient): Promise<Result> {
  if (!(await usesAgent(patient))) return skipped(noAgent);
  const material = await given('configuration', () => materialFor(patient.root));
  await requireUnsteered(patient);
  return rehearse(patient, script, async ({ scratch, configFolder, options, requests }) => {
    plant(configFolder, outsideIn(scratch));
    const outcome = await runCritic(material, options);
    if (!outcome.ok) return failed(`The critic did not run. ${outcome.failure.message}`);
    if (!requests.at(-1)?.toolResults.length) return failed('The critic did not talk to the scripted model.');
    const sent = JSON.stringify(requests.map(request => request.body));
    const leaks = Object.entries(canaries).flatMap(([source, mark]) => (sent.includes(mark) ? [source] : []));
    if (leaks.length > 0) return failed(`The critic saw ${leaks.join(', ')}.`);
    const tools = new Set(requests.flatMap(request => request.tools));
    for (const tool of readingTools) tools.delete(tool);
    if (tools.size > 0)
      return failed(`The critic has more than the reading tools: ${[...tools].join(', ')}.`);
    return ok('It saw no CLAUDE.md, hook or setting, and could only read, inside its own folder.');
  });
}

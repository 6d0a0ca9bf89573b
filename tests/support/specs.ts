import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelRequest, Reply } from '../../src/claude/scripted-model.ts';
import type { SpecFiles } from '../../src/pipeline/spec-files.ts';

const shipped = ['rubrics/plan.md', '.claude/agents/plan-auditor.md', '.claude/skills/plan-spec/SKILL.md'];

/** What a project needs to plan and audit, with enough of a repository for that. */
export const planningFiles: Record<string, string | Buffer> = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  ...Object.fromEntries(shipped.map(path => [path, readFileSync(join(import.meta.dirname, '../..', path))])),
};

export const specFiles = (id = 'SPEC-GREET-001', more = ''): SpecFiles => ({
  'spec.md': `---\nid: ${id}\ntitle: Greeting\nstatus: draft\nupdated: 2026-01-01\n---\n\n- REQ-001: The tool shall greet.\n\n${more}\n`,
  'plan.md': `Add greet.js for ${id}.\n`,
  'acceptance.md': '- AC-001 (REQ-001): When it runs, then it greets.\n  check: `node greet.js`\n',
});

export const under = (folder: string, files: SpecFiles): SpecFiles =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

export const specFolderIn = (request: ModelRequest): string | undefined =>
  /^SPEC folder: (.+)$/m.exec(request.text)?.[1];

/** The planner's next reply, if it is to leave these files in its folder. */
export function writing(request: ModelRequest, files: SpecFiles): Reply {
  const calls = Object.entries(files).flatMap(([name, content]) => {
    const file_path = join(specFolderIn(request) ?? '', name);
    return [
      { tool: 'Read', input: { file_path } },
      { tool: 'Write', input: { file_path, content } },
    ];
  });
  return calls[request.toolResults.length] ?? { text: 'Done.' };
}

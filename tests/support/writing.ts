import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelRequest, Reply } from '../../src/claude/scripted-model.ts';

const skill = '.claude/skills/write-blog/SKILL.md';

export const writerFiles = { [skill]: readFileSync(join(import.meta.dirname, '../..', skill)) };

export const newDraftIn = (request: ModelRequest) => /^New draft file: (.+)$/m.exec(request.text)?.[1];

export const topicIn = (request: ModelRequest) => /<topic-\w+>\n(.*)/.exec(request.text)?.[1] ?? '';

/** The next turn of a writer that writes this draft, and then this metadata. */
export function drafting(request: ModelRequest, ...texts: [draft: string, meta?: string]): Reply {
  const turn = request.toolResults.length;
  const content = texts[turn];
  if (content === undefined) return { text: 'My private reasoning.' };
  const file_path = newDraftIn(request)?.replace(/\.md$/, turn === 0 ? '.md' : '.meta.yaml');
  return { tool: 'Write', input: { file_path, content } };
}

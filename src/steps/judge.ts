import { resolve } from 'node:path';
import { type AgentFile, readAgentFile } from '../claude/agent-file.ts';
import type { Config, ContentType } from '../project/config.ts';
import { paths } from '../project/paths.ts';
import { loadRubric, type Rubric } from '../review/rubric.ts';
import { comparable } from '../text/comparable.ts';
import { decode } from '../text/decode.ts';
import { hashOf } from '../text/hash.ts';
import { readOptional, readRequired } from '../text/read-file.ts';

/** All that a content type's drafts are judged by. */
export interface Judge {
  readonly rubric: Rubric;
  readonly facts: string;
  /** Who reads a draft once it has passed the machine checks. A rubric with no body needs nobody. */
  readonly reader: AgentFile | 'operator' | 'nobody';
  readonly hash: string;
}

function readFacts(root: string, path: string): string {
  const read = path === paths.facts ? readOptional : readRequired;
  const bytes = read(resolve(root, path), { label: path, limit: { bytes: 256 * 1024, name: '256 kB' } });
  return bytes ? decode(comparable(bytes), path) : '';
}

function readerOf(root: string, config: Config, rubric: Rubric): Judge['reader'] {
  if (rubric.body === '' && rubric.includes.length === 0) return 'nobody';
  return config.agent === 'none' ? 'operator' : readAgentFile(root, paths.critic);
}

export function loadJudge(root: string, config: Config, type: ContentType): Judge {
  const rubric = loadRubric(root, type.rubric);
  const facts = readFacts(root, config.facts);
  const reader = readerOf(root, config, rubric);
  const critic = typeof reader === 'string' ? reader : [reader.hash, config.models.critic];
  return { rubric, facts, reader, hash: hashOf(rubric.hash, facts, critic) };
}

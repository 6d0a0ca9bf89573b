import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type AgentFile, readAgentFile } from '../../claude/agent-file.ts';
import { badInput } from '../../errors.ts';
import { specType } from '../../pipeline/spec.ts';
import type { Config, ContentType } from '../../project/config.ts';
import { paths } from '../../project/paths.ts';
import { loadRubric, type Rubric } from '../../review/rubric.ts';
import { comparable } from '../../text/comparable.ts';
import { decode } from '../../text/decode.ts';
import { hashOf } from '../../text/hash.ts';
import { readOptional, readRequired } from '../../text/read-file.ts';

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

function readerOf(root: string, config: Config, rubric: Rubric, file: string): Judge['reader'] {
  if (rubric.body === '' && rubric.includes.length === 0) return 'nobody';
  return config.agent === 'none' ? 'operator' : readAgentFile(root, file);
}

export function loadJudge(root: string, config: Config, type: ContentType): Judge {
  const isPlan = type.name === specType;
  if (isPlan && !existsSync(resolve(root, type.rubric)))
    throw badInput(
      `${type.rubric} does not exist. Run "moai init" again: it adds what SPECs need, and keeps your files.`,
    );
  const rubric = loadRubric(root, type.rubric);
  // The facts are about what is published.
  const facts = isPlan ? '' : readFacts(root, config.facts);
  const reader = readerOf(root, config, rubric, isPlan ? paths.auditor : paths.critic);
  const critic =
    typeof reader === 'string' ? reader : [reader.hash, config.models[isPlan ? 'auditor' : 'critic']];
  return { rubric, facts, reader, hash: hashOf(rubric.hash, facts, critic) };
}

import { onTestFinished } from 'vitest';
import { readAgentFile } from '../../src/claude/agent-file.ts';
import type { LaunchLimits, LaunchOptions } from '../../src/claude/launch-options.ts';
import { type Script, startScriptedModel } from '../../src/claude/scripted-model.ts';
import type { CriticMaterial } from '../../src/review/critic/prompt.ts';
import { parseDraft } from '../../src/review/draft.ts';
import type { Rubric } from '../../src/review/rubric.ts';
import { scriptedEnv } from './claude.ts';
import { scratch } from './scratch.ts';

export const repository = `${import.meta.dirname}/../..`;

const launchLimits: LaunchLimits = { turns: 20, seconds: 100, silenceSeconds: 60, launchUsd: 5 };

/** A scripted model, a scratch home, and the options that send a launch to them. */
export async function scriptedLaunch(script: Script, limits: Partial<LaunchLimits> = {}) {
  const model = await startScriptedModel(script);
  onTestFinished(() => model.close());
  const home = scratch();
  const options: LaunchOptions = {
    model: { model: 'sonnet', effort: 'high' },
    limits: { ...launchLimits, ...limits },
    env: scriptedEnv(model.url, home),
  };
  return { requests: model.requests, home, options };
}

export const rubricOf = (body: string, more: Partial<Rubric> = {}) =>
  ({ path: 'rubrics/blog.md', body, includes: [], language: 'en', ...more }) as Rubric;

export const draftOf = (text: string, meta?: string) =>
  parseDraft({ name: 'post.md', draft: Buffer.from(text), meta: meta ? Buffer.from(meta) : undefined });

export const criticJob = (more: Partial<CriticMaterial> = {}): CriticMaterial => ({
  critic: readAgentFile(repository, '.claude/agents/critic.md'),
  rubric: rubricOf('1. Every figure has a source.'),
  facts: '',
  draft: draftOf('# Builds\n\nThey are ten times faster.\n'),
  images: [],
  published: { titles: [], total: 0, nearest: [] },
  ...more,
});

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { defaultTier, type Tier } from '../policy/tiers.ts';
import type { Config } from '../project/config.ts';
import { paths } from '../project/paths.ts';
import { withTier } from '../project/write-tier.ts';
import { readRequired } from '../text/read-file.ts';
import { detectHosts } from './detect-hosts.ts';
import { contentFolder, type Site } from './detect-site.ts';
import { packageFile, packageFilesIn } from './package-files.ts';
import { pipelineSchema, schemaFile } from './pipeline-schema.ts';
import { type PlannedFile, planContent, planFile } from './planned-file.ts';
import { pipelineTemplate, workflowTemplate } from './templates.ts';

export interface InitChoices {
  readonly tier?: Tier;
  readonly agent?: Config['agent'];
  readonly language?: 'en' | 'ja';
  readonly site?: Site | 'none';
  readonly checks?: readonly string[];
}

const rubricSources = { en: 'rubrics', ja: 'rubrics/ja' } as const;

const rubricNames = ['blog.md', 'post.md', 'facts.md', 'plan.md'] as const;

const forSite = (rubric: Buffer, site: Site) =>
  Buffer.from(rubric.toString().replace(/^checks:(\r?\n)/m, `$&  platform: ${site}$1`));

function planWorkflow(root: string, tier: Tier | undefined): PlannedFile {
  const file = planFile(root, paths.workflow, Buffer.from(workflowTemplate(tier ?? defaultTier)));
  if (file.action !== 'keep' || !tier) return file;
  const before = readRequired(file.path, { label: file.name });
  const content = withTier(before, tier);
  return content.equals(before) ? file : { ...file, action: 'update', content };
}

/** Unpublished drafts stay out of git even where the user's own ignore file does not name their folders. */
function planIgnores(root: string): PlannedFile[] {
  const ignore = planFile(root, '.moai/.gitignore', Buffer.from('/state/\n/work/\n'));
  if (ignore.action !== 'keep') return [ignore];
  const lines = readRequired(ignore.path, { label: ignore.name }).toString().split(/\r?\n/);
  const ignored = lines.map(line => `.moai/${line.replace(/^\/|\/$/g, '')}`);
  const exposed = [paths.state, paths.work].filter(folder => !ignored.includes(folder));
  return [ignore, ...exposed.map(folder => planFile(root, `${folder}/.gitignore`, Buffer.from('*\n')))];
}

/** A project's own files, without Claude Code's settings. It writes nothing. */
export function planInit(
  dir: string,
  { tier, agent = 'claude', language = 'en', site = 'none', checks = [] }: InitChoices = {},
): PlannedFile[] {
  const root = resolve(dir);
  const blogFolder = site === 'none' ? 'published/blog' : contentFolder(root, site);
  const agentFiles = ['.claude/agents', '.claude/skills'].flatMap(folder =>
    packageFilesIn(folder).map(name => `${folder}/${name}`),
  );
  return [
    ...planIgnores(root),
    ...agentFiles.map(name => planFile(root, name, packageFile(name))),
    ...rubricNames.map(name => {
      const rubric = packageFile(`${rubricSources[language]}/${name}`);
      return planFile(
        root,
        `rubrics/${name}`,
        name === 'blog.md' && site !== 'none' ? forSite(rubric, site) : rubric,
      );
    }),
    planWorkflow(root, tier),
    // It describes this version of moai, so an older one is replaced.
    planContent(root, schemaFile, pipelineSchema()),
    planFile(root, paths.store, 'store'),
    // Last, because it marks a project: a set-up that was cut short is not taken for one.
    planFile(
      root,
      paths.pipeline,
      Buffer.from(pipelineTemplate(agent, checks, blogFolder, detectHosts(root))),
    ),
  ];
}

/** Which files are already there, so that the choices that shape them would change nothing. */
export const settledIn = (root: string) => ({
  pipeline: existsSync(resolve(root, paths.pipeline)),
  rubrics: rubricNames.every(name => existsSync(resolve(root, 'rubrics', name))),
});

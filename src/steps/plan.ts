import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runPlanner } from '../agents/planner.ts';
import { cannotDo } from '../errors.ts';
import { currentVersion } from '../pipeline/item.ts';
import { asSpecId, isSpecId } from '../pipeline/spec.ts';
import type { SpecFiles } from '../pipeline/spec-files.ts';
import type { Project } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { readSpecFolder } from '../project/spec-folder.ts';
import { parseDraft } from '../review/draft.ts';
import { section } from '../review/prompt-section.ts';
import { idForm, missingFiles, specBundle, statedId } from '../review/spec-shape.ts';
import { unchanged } from '../store/commits.ts';
import { keys } from '../store/keys.ts';
import { storedFiles } from '../store/specs.ts';
import { readBlob } from '../store/versions.ts';
import { dayIn } from '../text/local-time.ts';
import { acceptedSkill } from './constitution/accepted-skill.ts';
import type { Job } from './job.ts';
import { requireUnkilled } from './obey-kill.ts';
import { launchFor } from './paid-launch.ts';
import { recordAfresh } from './record-afresh.ts';
import { backgroundOf } from './spec/background.ts';
import { keepFolderInStep } from './spec/mirror.ts';
import { specVersion } from './spec/version.ts';

interface Written {
  readonly id: string;
  readonly files: SpecFiles;
}

function writtenIn(folder: string, knownId: string | undefined): Written {
  const files = readSpecFolder(folder, folder);
  if (!files['spec.md']?.trim()) throw cannotDo('The planner wrote no spec.md.');
  const draft = parseDraft(specBundle(files));
  const missing = missingFiles(files, draft);
  if (missing.length > 0) throw cannotDo(`The planner wrote no ${missing.join(' or ')}.`);
  const id = knownId || statedId(draft);
  if (!isSpecId(id)) throw cannotDo(`The planner gave the SPEC no usable id. ${idForm}`);
  return { id, files };
}

/** The wanted id or the next in its series that neither an item nor a folder has. */
async function freeId({ root, store }: Project, wanted: string): Promise<string> {
  const specs = join(root, paths.specs);
  const folders = new Set(existsSync(specs) ? readdirSync(specs).map(asSpecId) : []);
  for (let number = Number(wanted.slice(-3)); number < 1000; number++) {
    const id = wanted.slice(0, -3) + String(number).padStart(3, '0');
    if (!folders.has(id) && !(await store.get(keys.spec(id)))) return id;
  }
  throw cannotDo(`Every id from ${wanted} on is taken. Edit the request to name another area.`);
}

const renamed = ({ id, files }: Written, to: string): SpecFiles =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, text.replace(new RegExp(`\\b${id}\\b`, 'gi'), to)]),
  );

/** Another planner may claim the same id at the same moment. The loser takes the next. */
function keep(job: Job, written: Written, request: string | undefined, costUsd: number) {
  const { project, item } = job;
  const isNew = !item.spec?.id;
  return recordAfresh(job, async () => {
    const id = isNew ? await freeId(project, written.id) : written.id;
    const { version, writes } = specVersion(renamed(written, id), 'plan');
    const path = isNew ? `${paths.specs}/${id}` : item.source.path;
    const claim = isNew ? unchanged(keys.spec(id), undefined) : {};
    const event = { type: 'planned', id, request, path, version, actor: 'planner', costUsd } as const;
    return { event, also: { ...claim, writes } };
  });
}

/** Writes the first plan from the request, or another from a person's rejection. */
export async function plan(job: Job): Promise<unknown> {
  const { project, config, item } = job;
  const { root, store } = project;
  if (config.agent === 'none') {
    const reason =
      'With "agent: none" there is no planner. Set "agent: claude", or write the SPEC and run "moai spec add DIR".';
    return job.record([{ type: 'blocked', reason }]);
  }
  const knownId = item.spec?.id;
  if (knownId && !(await keepFolderInStep(job))) return undefined;
  const skill = acceptedSkill(job, paths.planSkill, `plan:${item.type}`);
  const text = await readBlob(store, currentVersion(item).draft);
  const request = knownId ? item.spec?.request : text.toString();
  const task = {
    root,
    itemId: item.id,
    skill,
    rubric: job.judge.rubric,
    background: [
      `Today is ${dayIn(config.timezone, project.now())}.`,
      ...(config.checks.length > 0 ? [section('project-checks', config.checks.join('\n'))] : []),
      ...(await backgroundOf(store, item, request)),
    ],
    rejected: knownId ? { files: await storedFiles(store, item), findings: item.findings } : undefined,
    collect: (folder: string) => writtenIn(folder, knownId),
  };
  const { value, costUsd } = await launchFor(job, { role: 'planner', bytes: text.length }, options =>
    runPlanner(task, options),
  );
  requireUnkilled(project);
  return keep(job, value, request, costUsd);
}

// After a sync commit, the checks and the SPEC's approved acceptance commands are run.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isSyncSubject, stopFlags } from '../claude/hook-stop-filter.ts';
import { block, type HookAnswer, noObjection, tellPerson } from '../claude/hook-wire.ts';
import { isSpecId } from '../pipeline/spec.ts';
import { readTier } from '../project/read-tier.ts';
import { replaceFile } from '../project/replace-file.ts';
import { countTurn, forgetLoop } from '../store/gate-loops.ts';
import { specNamed } from '../store/specs.ts';
import { hash } from '../text/hash.ts';
import { readOptional } from '../text/read-file.ts';
import { noChecks } from './commit-gate.ts';
import { readBranch, readHead } from './repository.ts';
import { failuresIn } from './run-condition.ts';
import { runGateChecks } from './run-gate-checks.ts';
import { conditionsOf, logGate, type Stopping } from './stopping.ts';

const ceiling = 30;

/** A commit that tries a fix is no sync commit, so a failure is remembered for as long as its branch is out. */
function failedSubject(flag: string, branch: string): string | undefined {
  const [failedOn, subject] = readOptional(flag)?.toString().split('\n') ?? [];
  if (failedOn === branch) return subject;
  rmSync(flag, { force: true });
  return undefined;
}

async function checkSync({ project, setting, cwd, signal, spec }: Stopping, subject: string) {
  const id = subject.match(/[A-Z][A-Z\d-]+/g)?.find(isSpecId);
  const item = id ? await specNamed(project.store, id) : spec;
  const commands = await conditionsOf(project, item);
  const notes = [
    commands.length === 0 && noChecks,
    id && !item?.kickoff && `${id} has no Kickoff Approval, so its acceptance commands were not run.`,
  ];
  const failures = failuresIn(await runGateChecks(setting, { cwd, commands, signal }));
  return { failures, note: notes.filter(Boolean).join(' '), item: item?.id };
}

export async function syncGate(stopping: Stopping): Promise<HookAnswer> {
  const { project, cwd, session } = stopping;
  const { root, env, store } = project;
  const head = await readHead(cwd, env);
  if (!head) return noObjection;
  const checked = join(root, stopFlags.checked(head.commit));
  const failing = join(root, stopFlags.failing(hash(cwd)));
  const isDue = isSyncSubject(head.subject) && !existsSync(checked);
  if (!isDue && !existsSync(failing)) return noObjection;
  const branch = await readBranch(cwd, env);
  const subject = isDue ? head.subject : failedSubject(failing, branch);
  if (subject === undefined) return noObjection;

  const { failures, note, item } = await checkSync(stopping, subject);
  const loop = `sync/${session}`;
  const failed = `The sync gate failed after "${subject}".`;
  if (failures && readTier(root, env).surfaces.syncGate === 'block') {
    replaceFile(failing, Buffer.from(`${branch}\n${subject}`));
    const turn = await countTurn(store, loop, { ceiling });
    if (typeof turn !== 'string')
      return block(`${failed} Make these pass, then commit the fix.\n\n${failures}`);
    await forgetLoop(store, loop);
    const text = `${failed} The agent may stop, since ${turn}. The commit stays unchecked.`;
    await logGate(project, 'failed', text, item);
    return tellPerson(`${text}\n\n${failures}`);
  }

  const outcome = failures
    ? `${failed} It is advisory at this tier.`
    : `The sync gate is done with "${subject}".`;
  const text = `${outcome} ${note}`.trim();
  await logGate(project, failures ? 'failed' : 'passed', `${text}\n${failures}`.trim(), item);
  await forgetLoop(store, loop);
  if (isDue) replaceFile(checked, Buffer.alloc(0));
  rmSync(failing, { force: true });
  return failures || note ? tellPerson(`${text}\n\n${failures}`.trim()) : noObjection;
}

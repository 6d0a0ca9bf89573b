import { openProject, type Project } from '../project/open-project.ts';
import { hasStore } from '../project/open-store.ts';
import { paths } from '../project/paths.ts';
import type { Patient } from '../setup/doctor/check.ts';
import { checks, type Finding, runCheck } from '../setup/doctor/checks.ts';
import { unprotected } from '../setup/doctor/sandbox.ts';
import { surveyConstitution } from '../steps/constitution/changes.ts';
import { loadJudge } from '../steps/judging/judge.ts';

export interface Diagnosis {
  readonly ok: boolean;
  readonly checks: readonly Finding[];
  /** What moai does not protect. */
  readonly limits: readonly string[];
}

interface DoctorOptions {
  readonly signal: AbortSignal;
  /** Hears the names of the checks that are still running. */
  readonly onProgress: (running: readonly string[]) => void;
}

async function unaccepted(project: Project): Promise<string[] | undefined> {
  const { accepted, changes, behind } = await surveyConstitution(project);
  return (
    accepted && [...changes.map(change => change.path), ...behind.filter(path => path !== paths.workflow)]
  );
}

/** Runs every check, side by side. It takes a root and not a project, since the store may be what is broken. */
export async function diagnose(
  root: string,
  env: NodeJS.ProcessEnv,
  options: DoctorOptions,
): Promise<Diagnosis> {
  let opened: Project | undefined;
  function project() {
    if (hasStore(root, env)) opened ??= openProject(root, env);
    return opened;
  }
  const patient: Patient = { root, env, signal: options.signal, project, loadJudge, unaccepted };

  const running = new Set(checks.map(check => check.name));
  options.onProgress([...running]);
  const findings = await Promise.all(
    checks.map(async check => {
      const finding = await runCheck(check, patient);
      running.delete(check.name);
      options.onProgress([...running]);
      return finding;
    }),
  );
  await opened?.store.close();
  return { ok: findings.every(({ status }) => status !== 'failed'), checks: findings, limits: unprotected };
}

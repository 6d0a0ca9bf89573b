import type { Config, ContentType } from '../../project/config.ts';
import type { Project } from '../../project/open-project.ts';

export interface Result {
  /** Only `failed` makes the doctor fail. */
  readonly status: 'ok' | 'warning' | 'failed' | 'skipped';
  readonly detail: string;
  readonly fix?: string;
}

/** The project under examination, with the readers that setup/ may not import itself. */
export interface Patient {
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
  /** Opens the store, and throws if it is damaged. Undefined where there is none: the doctor makes none. */
  readonly project: () => Project | undefined;
  readonly loadJudge: (root: string, config: Config, type: ContentType) => unknown;
  /** The files that differ from the accepted ones. Undefined while nothing is accepted. */
  readonly unaccepted: (project: Project) => Promise<string[] | undefined>;
}

export const ok = (detail: string): Result => ({ status: 'ok', detail });

export const skipped = (detail: string): Result => ({ status: 'skipped', detail });

export const warning = (detail: string, fix: string): Result => ({ status: 'warning', detail, fix });

export const failed = (detail: string, fix?: string): Result => ({ status: 'failed', detail, fix });

/** Thrown by what a check rests on, when another check reports the cause. */
export class NotChecked extends Error {}

/** Work that several checks share is done once for each patient. */
export function shared<T>(work: (patient: Patient) => Promise<T>): (patient: Patient) => Promise<T> {
  const begun = new WeakMap<Patient, Promise<T>>();
  return patient => {
    const result = begun.get(patient) ?? work(patient);
    begun.set(patient, result);
    return result;
  };
}

/** Does work that the named check also does. If it fails, that check says why, and this one is skipped. */
export async function given<T>(check: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof NotChecked ? error : new NotChecked(`Not checked until "${check}" passes.`);
  }
}

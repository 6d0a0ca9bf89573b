// What the gates know of an agent that wants to stop.
import type { Item } from '../pipeline/item.ts';
import { loadConfig } from '../project/config.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { approvedSpec } from '../store/specs.ts';
import type { HookSetting } from './hook-setting.ts';
import type { Place } from './run-condition.ts';

export interface Stopping extends Place {
  readonly project: Project;
  readonly setting: HookSetting;
  /** Claude Code's id of the session. */
  readonly session: string;
  /** The SPEC that the session works on. */
  readonly spec?: Item;
}

/** The checks and acceptance commands that a person approved for a SPEC; without any, the project's checks. */
export async function conditionsOf(
  { root, store }: Project,
  item: Item | undefined,
): Promise<readonly string[]> {
  const commands = item && (await approvedSpec(store, item))?.commands;
  return commands ? [...commands.checks, ...commands.acceptance] : loadConfig(root).checks;
}

export const logGate = (project: Project, kind: 'passed' | 'failed', text: string, item?: number) =>
  project.store.commit({ events: [{ ...stampOf(project), kind, text, item }] });

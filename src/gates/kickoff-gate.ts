// No implementation before a person has approved the plan.
import { resolve } from 'node:path';
import type { HookPayload } from '../claude/hook-wire.ts';
import type { Item } from '../pipeline/item.ts';
import { asSpecId, isSpecId } from '../pipeline/spec.ts';
import type { Trace } from '../policy/trace.ts';
import { loadConfig } from '../project/config.ts';
import { changeSince } from '../project/kickoff-terms.ts';
import type { Project } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { realPath } from '../project/real-path.ts';
import { isInside, shownPath } from '../project/shown-path.ts';
import { bindSession, boundSpec } from '../store/gate-sessions.ts';
import { specNamed } from '../store/specs.ts';
import type { HookSetting } from './hook-setting.ts';
import { changesNothing } from './looking.ts';

/** Why a SPEC may not be implemented now, if it may not. */
export function missingKickoff(project: Project, item: Item): string | undefined {
  const name = item.spec?.id || `The SPEC of item ${item.id}`;
  const advice = 'Only a person gives it, from "moai inbox".';
  if (!item.kickoff) return `${name} has no Kickoff Approval. ${advice}`;
  const change = changeSince(item.kickoff, project, item, loadConfig(project.root));
  return change && `${change} ${name} needs a new Kickoff Approval. ${advice}`;
}

/** The SPEC that a session was launched for, or has run the skill on. */
export async function specOfSession({ store }: Project, setting: HookSetting, payload: HookPayload) {
  const id = setting.spec ?? (await boundSpec(store, String(payload.session_id)));
  return id === undefined ? undefined : specNamed(store, id);
}

/** Why a session that was launched for a SPEC may not make this call. */
export async function refuseBeforeKickoff(project: Project, spec: number, trace: Trace) {
  if (changesNothing(trace)) return undefined;
  const item = await specNamed(project.store, spec);
  if (!item) return `Item ${spec} is no SPEC any more, so nothing may be changed. Start a new session.`;
  const missing = missingKickoff(project, item);
  if (!missing) return undefined;
  const folder = realPath(resolve(project.root, item.source.path));
  // A SPEC that is still only a request has no folder, and one that was added from among the code opens none of it.
  const own = item.spec?.id && isInside(resolve(project.root, paths.specs), folder) ? folder : undefined;
  if (changesNothing(trace, own)) return undefined;
  const open = own ? `, and edit ${shownPath(project.root, own)}/` : '';
  return `${missing} Until then this session changes no code. It may read, with tools or plain commands such as cat, grep and git log${open}.`;
}

/** Why the run-spec skill may not start with these arguments. If it may, the session now works on that SPEC. */
export async function refuseRunSpec(
  project: Project,
  setting: HookSetting,
  payload: HookPayload,
  args: string,
) {
  const words = asSpecId(args).match(/[A-Z\d#][A-Z\d-]*/g) ?? [];
  const ids = words.filter(isSpecId);
  const named = [...new Set(ids.length > 0 ? ids : words.slice(0, 1))];
  const [name] = named;
  const item = name && named.length === 1 ? await specNamed(project.store, name) : undefined;
  if (!item) {
    return 'run-spec takes one SPEC that moai knows and that has a Kickoff Approval, as in "/run-spec SPEC-AUTH-001". "moai list" shows them, and a person adds one with "moai spec add DIR".';
  }
  const missing = missingKickoff(project, item);
  if (!missing && setting.spec === undefined)
    await bindSession(project.store, String(payload.session_id), item.id);
  return missing;
}

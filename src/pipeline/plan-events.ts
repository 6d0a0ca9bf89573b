// What planning reports of a SPEC and its folder, and how each report moves it.
import type { Item, Version } from './item.ts';
import { enter, type Move, noted, withVersion } from './moves.ts';

export type PlanEvent =
  | {
      readonly type: 'planned';
      readonly id: string;
      readonly request?: string;
      readonly path: string;
      readonly version: Version;
      readonly actor: string;
      readonly costUsd?: number;
    }
  /** The folder was changed outside moai, and this is what it now holds. */
  | { readonly type: 'adopted'; readonly version: Version; readonly content: string }
  /** The folder holds the current version. */
  | { readonly type: 'mirrored'; readonly content: string };

export function afterPlanEvent(item: Item, event: PlanEvent): Move {
  switch (event.type) {
    case 'planned': {
      const { id, request, path, version, actor, costUsd } = event;
      const planned = { ...item, spec: { ...item.spec, id, request }, source: { ...item.source, path } };
      const text = `Wrote ${id}, as version ${item.versions.length + 1}.`;
      return noted(enter(withVersion(planned, version), 'reviewing'), {
        kind: 'planned',
        text,
        actor,
        costUsd,
      });
    }
    case 'adopted': {
      const next = {
        ...withVersion(item, event.version),
        source: { ...item.source, content: event.content },
      };
      // A rejection's note is still the planner's to meet.
      const moved =
        item.stage === 'planning'
          ? enter({ ...next, findings: item.findings }, 'planning')
          : enter(next, 'reviewing');
      return noted(moved, {
        kind: 'submitted',
        text: `Took version ${next.versions.length} from ${item.source.path}, which has changed.`,
      });
    }
    case 'mirrored':
      return noted({ ...item, source: { ...item.source, content: event.content } });
    default:
      return event satisfies never;
  }
}

import { badInput } from '../../errors.ts';
import { itemNamed } from '../../operator/show.ts';
import { mergeSpec, specDiff } from '../../operator/spec-result.ts';
import type { Project } from '../../project/open-project.ts';
import { exhibitLines } from '../ask-lines.ts';
import { type Flags, report } from '../output.ts';

function specIn(project: Project, action: string, [id, ...more]: readonly string[]): Promise<number> {
  if (!id || more.length > 0) throw badInput(`Name one SPEC: moai spec ${action} SPEC-AUTH-001`);
  return itemNamed(project, id);
}

export async function diff(project: Project, words: readonly string[], flags: Flags): Promise<void> {
  const id = await specIn(project, 'diff', words);
  const exhibits = await specDiff(project, id);
  report(flags, { id, exhibits }, () =>
    exhibits.length > 0 ? exhibitLines(exhibits).slice(1) : [`Item ${id} has no commits yet.`],
  );
}

export async function merge(project: Project, words: readonly string[], flags: Flags): Promise<void> {
  const { item, text } = await mergeSpec(project, { id: await specIn(project, 'merge', words) });
  report(flags, { id: item.id, spec: item.spec, text }, () => [text]);
}

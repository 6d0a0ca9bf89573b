// What makes a set of files a SPEC.
import type { Bundle } from '../pipeline/bundle.ts';
import { asSpecId } from '../pipeline/spec.ts';
import { joinSpec, type SpecFiles } from '../pipeline/spec-files.ts';
import { fold } from '../text/fold.ts';
import type { Draft } from './draft.ts';

export const specBundle = (files: SpecFiles): Bundle => ({
  name: 'spec.md',
  draft: Buffer.from(joinSpec(files)),
  images: [],
});

/** The id that the front matter states, which may be no id at all. */
export const statedId = ({ front }: Draft): string => asSpecId(String(front.id ?? ''));

export const idForm = 'An id is SPEC, one or more upper-case parts and three digits, such as SPEC-AUTH-001.';

/** MoAI-ADK calls a SPEC's size its `tier`. */
const filesBySize = new Map([
  ['m', ['acceptance.md']],
  ['l', ['acceptance.md', 'design.md', 'research.md']],
]);

const criteria = /\bAC-[A-Z\d]|acceptance|\bcheck[*_`]*[:：]|受け?入れ?|인수|수용/i;

/** The files that its size calls for, and that are absent or blank. */
export function missingFiles(files: SpecFiles, { front }: Draft): string[] {
  const inline = `${files['spec.md']}\n${files['plan.md']}`.replace(/acceptance\.md/gi, '');
  const bySize =
    filesBySize.get(fold(String(front.tier))) ?? (criteria.test(inline) ? [] : ['acceptance.md']);
  return ['spec.md', 'plan.md', ...bySize].filter(name => !files[name]?.trim());
}

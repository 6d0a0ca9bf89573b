import type { Version } from '../../pipeline/item.ts';
import type { SpecFiles } from '../../pipeline/spec-files.ts';
import { parseDraft } from '../../review/draft.ts';
import { specBundle } from '../../review/spec-shape.ts';
import { type NewVersion, newVersion } from '../../store/versions.ts';

/** `folder` is where the files came from, for a message to name. */
export function specVersion(files: SpecFiles, by: Version['by'], folder?: string): NewVersion {
  const bundle = specBundle(files);
  return newVersion(bundle, parseDraft(bundle, folder && `${folder}/spec.md`).title, by);
}

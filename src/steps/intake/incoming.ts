// In the sandbox the store is read-only, so a submitted draft is left as a parcel, and the runner takes it in.
import { randomUUID } from 'node:crypto';
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, join, resolve } from 'node:path';
import * as z from 'zod';
import { badInput, codeOf, ifReadable, MoaiError, messageOf } from '../../errors.ts';
import { draftLimit } from '../../pipeline/bundle.ts';
import { type Config, type ContentType, contentType, loadConfig } from '../../project/config.ts';
import { type Project, stampOf } from '../../project/open-project.ts';
import { paths } from '../../project/paths.ts';
import { realPath } from '../../project/real-path.ts';
import { replaceFile } from '../../project/replace-file.ts';
import { isInside, shownPath } from '../../project/shown-path.ts';
import { parseDraft } from '../../review/draft.ts';
import { imageFile, imageRefsOf } from '../../review/image-refs.ts';
import { nameOf } from '../../review/read-bundle.ts';
import { newVersion } from '../../store/versions.ts';
import { takeInSource } from './intake.ts';
import { readSource, type Source } from './source.ts';

const parcelLimit = { bytes: 200 * 1024 * 1024, name: '200 MB' };

const bytes = z.string().transform(text => Buffer.from(text, 'base64'));
const text = bytes.refine(({ length }) => length <= draftLimit.bytes);
const imageName = z.string().regex(imageFile);

const parcelSchema = z.object({
  type: z.string(),
  path: z.string(),
  draft: text,
  meta: text.optional(),
  images: z.array(z.object({ ref: imageName, path: imageName, bytes })),
});

function requireOwn(root: string, path: string, others: readonly string[]): void {
  const outside = [path, ...others].find(each => !isInside(root, realPath(resolve(root, each))));
  if (outside) throw badInput(`${outside} is outside the project. Move it in, then submit it again.`);
  if (!/\.(mdx?|markdown|txt)$/i.test(path))
    throw badInput(`${path} is not Markdown. Name it ${basename(path)}.md.`);
}

/** Returns the parcel's path in the project. */
export function leaveParcel(root: string, file: string, type: ContentType): string {
  const { path, bundle } = readSource(root, file);
  requireOwn(
    root,
    path,
    bundle.images.map(image => image.path),
  );
  const parcel: z.input<typeof parcelSchema> = {
    type: type.name,
    path,
    draft: bundle.draft.toString('base64'),
    meta: bundle.meta?.toString('base64'),
    images: bundle.images.map(image => ({ ...image, bytes: image.bytes.toString('base64') })),
  };
  const name = `${paths.incoming}/${Date.now()}-${randomUUID().slice(0, 8)}.json`;
  replaceFile(join(root, name), Buffer.from(JSON.stringify(parcel)));
  return name;
}

/** An agent made this file, and the runner is not in the sandbox: it follows no link, and waits on no pipe. */
function readParcel(file: string): z.output<typeof parcelSchema> {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || stats.size > parcelLimit.bytes) {
      throw badInput(`It is not a plain file of at most ${parcelLimit.name}.`);
    }
    const { data } = parcelSchema.safeParse(JSON.parse(readFileSync(descriptor, 'utf8')));
    if (!data) throw badInput('"moai submit" did not write it.');
    return data;
  } finally {
    closeSync(descriptor);
  }
}

function unpack(root: string, file: string): { source: Source; typeName: string } {
  const { type, path: given, ...files } = readParcel(file);
  requireOwn(
    root,
    given,
    files.images.map(image => image.path),
  );
  const path = shownPath(root, resolve(root, given));
  const named = { ...files, name: nameOf(resolve(root, path), root) };
  const draft = parseDraft(named, path);
  const shown = new Set(imageRefsOf(draft).map(image => image.ref));
  const bundle = { ...named, images: files.images.filter(image => shown.has(image.ref)) };
  return { source: { path, bundle, draft, ...newVersion(bundle, draft.title, 'submit') }, typeName: type };
}

/** Nothing is logged if another runner has just taken it in, or set it aside. */
async function refuse(project: Project, name: string, cause: unknown): Promise<void> {
  const file = join(project.root, paths.incoming, name);
  // An agent may have put something in the way.
  const ending = existsSync(`${file}.refused`) ? `${randomUUID().slice(0, 8)}.refused` : 'refused';
  try {
    renameSync(file, `${file}.${ending}`);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return;
    throw error;
  }
  const text = `${paths.incoming}/${name} was not taken in, and is kept as ${name}.${ending}: ${messageOf(cause)}`;
  await project.store.commit({ events: [{ ...stampOf(project), kind: 'error', text }] });
}

async function takeParcel(project: Project, config: Config, name: string): Promise<void> {
  const file = join(project.root, paths.incoming, name);
  const agent = { ...project, actor: 'agent', env: { ...project.env, MOAI_AGENT: '1' } };
  try {
    const { source, typeName } = unpack(project.root, file);
    await takeInSource(agent, source, contentType(config, typeName));
    rmSync(file, { force: true });
  } catch (error) {
    // A store that cannot be used is no fault of the parcel's, which stays for the next try.
    if (error instanceof MoaiError && error.exitCode === 3) throw error;
    await refuse(project, name, error);
  }
}

/** Takes in what agents have left, oldest first, as their submissions. */
export async function takeIncoming(project: Project): Promise<void> {
  const folder = join(project.root, paths.incoming);
  if (realPath(folder) !== folder || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  const names = readdirSync(folder).filter(name => name.endsWith('.json'));
  // While pipeline.yaml is broken they wait, and are not refused for it.
  const config = names.length > 0 && ifReadable(() => loadConfig(project.root));
  if (config) for (const name of names.sort()) await takeParcel(project, config, name);
}

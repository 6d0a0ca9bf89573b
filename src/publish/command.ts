// A program of the user's choosing, such as qiita-cli, which is given the draft as a file.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { codeOf, MoaiError, messageOf } from '../errors.ts';
import type { Marks } from '../pipeline/bundle.ts';
import type { DestinationTo } from '../project/config/destination.ts';
import type { Project } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { keys, padded } from '../store/keys.ts';
import { trustedPath } from '../system/find-program.ts';
import { hash, hashOf } from '../text/hash.ts';
import { readOptional } from '../text/read-file.ts';
import { runToEnd } from '../workspace/run-to-end.ts';
import { fillOutbox, outboxFiles, outboxRefusal } from './command-outbox.ts';
import { maskedOutput } from './masked-output.ts';
import type { Kind, Parcel, Plan, Refused, Sent, Unknown } from './plan.ts';
import { statedMarks } from './survey.ts';
import { markCautions, marksIn, withMarks } from './written-back.ts';

type Options = DestinationTo<'command'>;

/** What a command has been given of an article. */
interface Given {
  /** One hash for all that it was last given. A change to an image or the metadata is a revision too. */
  readonly version: string;
  readonly marks: Marks;
}

const nameOf = ({ run }: Options) => `command ${run.join(' ')}`;

/** Each value stays one argument, whatever it holds. */
function argumentsOf(words: readonly string[], values: Record<'file' | 'dir' | 'name', string>): string[] {
  const slot = /\{(file|dir|name)\}/g;
  const all = words.some(word => word.match(slot)) ? words : [...words, '{file}'];
  return all.map(word => word.replace(slot, (_, name: keyof typeof values) => values[name]));
}

/** What it printed, if it succeeded. */
async function execute(
  project: Project,
  { run: [program = ''], seconds }: Options,
  args: readonly string[],
  signal: AbortSignal,
): Promise<string | Refused | Unknown> {
  const { root } = project;
  const env = { ...project.env, PATH: trustedPath(project.env, [root]), NO_COLOR: '1' };
  const file = program.includes('/') ? resolve(root, program) : program;
  try {
    const ended = await runToEnd(file, args, { cwd: root, env, timeoutMs: seconds * 1000, signal });
    const said = maskedOutput(project, `${ended.output}${ended.errors}`);
    const printed = said && ` It printed: ${said}`;
    if (ended.code === 0) return printed;
    const end = ended.code === null ? 'was ended by a signal' : `exited with ${ended.code}`;
    return {
      is: 'unknown',
      why: `${program} ${ended.timedOut ? `did not end in ${seconds} s` : end}.${printed}`,
    };
  } catch (error) {
    const cause = error instanceof MoaiError ? error.cause : undefined;
    if (!codeOf(cause) || !messageOf(cause).startsWith('spawn ')) throw error;
    const why = `${program} could not be started (${codeOf(cause)}). Install it or make it executable, then requeue the item.`;
    return { is: 'refused', why };
  }
}

/** An id that another command wrote back may be that of this one, before its `run` was changed. */
async function hasIdElsewhere({ project, article }: Parcel): Promise<boolean> {
  const all = await project.store.list<Given>({ prefix: keys.given(article, ''), limit: 100 });
  return all.some(({ value }) => value.marks.id !== undefined);
}

async function planCommand(parcel: Parcel, options: Options): Promise<Plan> {
  const { project, article, bundle } = parcel;
  const { run, path = '', revisions } = options;
  const [program, ...words] = run;
  const destination = nameOf(options);
  const key = keys.given(article, destination);
  const given = (await project.store.get<Given>(key))?.value;
  const known =
    given?.marks.id === undefined ? { ...(await statedMarks(parcel)), ...given?.marks } : given.marks;
  const draft = withMarks(bundle.draft, known);
  const ownId = marksIn(draft).id;
  const files = [bundle.draft, bundle.meta, ...bundle.images.map(image => image.bytes)];
  const version = hashOf(files.map(bytes => bytes && hash(bytes)));
  const record = (marks: Marks) => ({ writes: { [key]: { version, marks } satisfies Given } });
  const isRevision = parcel.isRevision || (given !== undefined && given.version !== version);
  const mayRepeat =
    isRevision && ownId === undefined && (!revisions || (!given && (await hasIdElsewhere(parcel))));

  // Under .moai/state, no agent can change a file between the review and the command.
  const outbox = join(
    project.root,
    paths.state,
    'outbox',
    `${padded(article)}-${hash(destination).slice(0, 8)}`,
  );
  const placesOf = (intent: string) => ({
    dir: join(outbox, intent),
    file: join(outbox, intent, path, bundle.name),
    done: join(outbox, `${intent}.done`),
  });
  const marksOf = (intent: string) => marksIn(readOptional(placesOf(intent).file) ?? draft);
  function sent(intent: string, text: string): Sent {
    const marks = { ...known, ...marksOf(intent) };
    return { is: 'sent', receipt: { text, id: marks.id?.toString() }, also: record(marks) };
  }
  return {
    destination,
    refusal: outboxRefusal(path, bundle),
    cautions: [
      ...markCautions(draft, known),
      ...(mayRepeat ? [`It has no id for ${program} to go by, so this revision may be posted as new.`] : []),
    ],
    revision: revisions === 'skip' ? 'skipped' : 'updates',
    rejectsDuplicatesMs: 0,
    claims: record(known),
    async send(intent, signal, lastCheck) {
      const { dir, file, done } = placesOf(intent.key);
      fillOutbox(outbox, outboxFiles(dir, path, { ...bundle, draft }));
      const args = argumentsOf(words, { file, dir, name: bundle.name.replace(/\.[^./]*$/, '') });
      await lastCheck();
      const printed = await execute(project, options, args, signal);
      if (typeof printed !== 'string') return printed;
      const text = `${program} took it.${printed}`;
      writeFileSync(done, text, { flush: true });
      return sent(intent.key, text);
    },
    async lookUp({ key: intent }) {
      const text = readOptional(placesOf(intent).done)?.toString();
      if (text) return sent(intent, text);
      const { id } = marksOf(intent);
      if (ownId === undefined && id !== undefined) return sent(intent, `${program} gave it the id ${id}.`);
      return { is: 'unknown', why: `${program} cannot be asked whether it published the article.` };
    },
  };
}

export const command: Kind<Options> = { name: nameOf, requires: ({ needs }) => needs, plan: planCommand };

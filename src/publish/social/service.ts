// What Mastodon, Bluesky and X have in common as destinations.
import { type Attachment, type Post, postOf } from '../../pipeline/post.ts';
import type { Project } from '../../project/open-project.ts';
import type { Intent, Kind, Plan, Receipt, Refused, Sighting, Unknown } from '../plan.ts';
import { Failure, type Server } from './request.ts';

interface Account {
  readonly to: string;
  readonly url: string;
  readonly account?: string;
  readonly timeoutSeconds: number;
}

export interface Visit<Options, Secret extends string> {
  readonly server: Server;
  readonly options: Options;
  readonly secrets: Readonly<Record<Secret, string>>;
  readonly post: Post;
}

/** Each step throws a `Failure` when it cannot go on. */
export interface Service<Options, Secret extends string, Data> {
  readonly title: string;
  readonly name: (options: Options) => string;
  /** The ends of the variables' names. */
  readonly secrets: readonly Secret[];
  readonly rejectsDuplicatesMs: number;
  prepare(visit: Visit<Options, Secret>): Promise<Data>;
  send(visit: Visit<Options, Secret>, intent: Intent<Data>, lastCheck: () => Promise<void>): Promise<Receipt>;
  /** Undefined only if the post is certainly not there. */
  find(visit: Visit<Options, Secret>, intent: Intent<Data>): Promise<Receipt | undefined>;
}

/** Such as MASTODON_WORK_ACCESS_TOKEN. Agents are denied these variables by their first word. */
const variable = ({ to, account }: Account, secret: string) =>
  [to, account, secret].filter(Boolean).join('_').toUpperCase();

export const accountName = ({ to, url, account }: Account): string =>
  `${to}:${account ? `${account}@` : ''}${new URL(url).host}`;

export const blobOf = ({ bytes, format }: Attachment) => new Blob([bytes], { type: `image/${format}` });

/** An upload does not carry the file's own name, which nobody chose to publish. */
export function formWith(field: string, image: Attachment, fields: Record<string, string>): FormData {
  const form = new FormData();
  form.set(field, blobOf(image), `image.${image.format}`);
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return form;
}

function outcomeOf(error: unknown): Refused | Unknown {
  if (error instanceof Failure) return error.outcome;
  throw error;
}

/** For work that publishes nothing, where no outcome is in doubt. */
export function beforePosting(error: unknown): Refused {
  const outcome = outcomeOf(error);
  return outcome.is === 'unknown' ? { is: 'later', why: outcome.why } : outcome;
}

function secretOf({ env }: Project, name: string): string {
  const value = env[name]?.trim() ?? '';
  if (/^[!-~]+$/.test(value)) return value;
  const fault = value ? 'holds a space or a character that no credential has' : 'is not set';
  throw new Failure({ is: 'refused', why: `${name} ${fault}. Set it where "moai run" starts.` });
}

function planOf<Options extends Account, Secret extends string, Data>(
  service: Service<Options, Secret, Data>,
  options: Options,
  project: Project,
  post: Post,
): Plan<Data> {
  function visit(signal: AbortSignal): Visit<Options, Secret> {
    const entries = service.secrets.map(secret => [secret, secretOf(project, variable(options, secret))]);
    const secrets: Record<Secret, string> = Object.fromEntries(entries);
    const { url, timeoutSeconds } = options;
    const variables = service.secrets.map(secret => variable(options, secret));
    const known = { service: service.title, url, timeoutSeconds, variables, now: project.now, signal };
    return { server: { ...known, secrets: Object.values(secrets) }, options, secrets, post };
  }

  async function lookUp(intent: Intent<Data>, signal: AbortSignal): Promise<Sighting> {
    try {
      const receipt = await service.find(visit(signal), intent);
      return receipt ? { is: 'sent', receipt } : { is: 'absent' };
    } catch (error) {
      return { is: 'unknown', why: outcomeOf(error).why };
    }
  }

  return {
    destination: service.name(options),
    text: post.text,
    cautions: [],
    revision: 'skipped',
    rejectsDuplicatesMs: service.rejectsDuplicatesMs,
    lookUp,
    async prepare(signal) {
      try {
        return { is: 'ready', data: await service.prepare(visit(signal)) };
      } catch (error) {
        return beforePosting(error);
      }
    },
    async send(intent, signal, lastCheck) {
      try {
        return { is: 'sent', receipt: await service.send(visit(signal), intent, lastCheck) };
      } catch (error) {
        const outcome = outcomeOf(error);
        // The service may be refusing this as a duplicate, because an earlier try did arrive.
        const sighting = outcome.is === 'refused' ? await lookUp(intent, signal) : undefined;
        return sighting?.is === 'sent' ? sighting : outcome;
      }
    },
  };
}

export const socialKind = <Options extends Account, Secret extends string, Data>(
  service: Service<Options, Secret, Data>,
): Kind<Options> => ({
  name: service.name,
  requires: options => service.secrets.map(secret => variable(options, secret)),
  plan: async ({ project, bundle }, options) => planOf(service, options, project, postOf(bundle)),
});

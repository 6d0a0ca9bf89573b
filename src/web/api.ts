import { basename } from 'node:path';
import { messageOf } from '../errors.ts';
import { kill, resume } from '../operator/kill.ts';
import { onPage } from '../operator/next-steps.ts';
import { chooseTier, tierChoices } from '../operator/tier-choices.ts';
import { tiers } from '../policy/tiers.ts';
import { killSwitch } from '../project/kill-switch.ts';
import { openProject, type Project } from '../project/open-project.ts';
import { readTier } from '../project/read-tier.ts';
import { newProver } from './prover.ts';
import { type WorkReader, workReader } from './read-work.ts';
import type { Done, Intent, View } from './wire.ts';

type Route = (query: URLSearchParams) => Promise<View | Done>;

export interface Api {
  /** By method and path. */
  readonly routes: ReadonlyMap<string, Route>;
  close(): Promise<void>;
}

const pageIn = (query: URLSearchParams, list: string): number =>
  Number(/^[1-9]\d{0,8}$/.exec(query.get(list) ?? '')?.[0] ?? 1);

export function openApi(root: string, env: NodeJS.ProcessEnv): Api {
  const prover = newProver(root, env);
  let opened: Project | undefined;
  let reader: WorkReader | undefined;

  // Opened when first needed, so that the page and the kill switch are there even if the store is not.
  function project(): Project {
    opened ??= openProject(root, env);
    return opened;
  }

  async function work(query: URLSearchParams): Promise<View['work']> {
    try {
      reader ??= workReader(project());
      return await reader.read({ items: pageIn(query, 'items'), inbox: pageIn(query, 'inbox') });
    } catch (error) {
      return { error: messageOf(error) };
    }
  }

  async function view(query: URLSearchParams): Promise<View> {
    const { tier, source, reason, warning } = readTier(root, env);
    const pinned =
      source === 'environment' && 'MOAI_AUTONOMY_TIER is set, and comes before a choice made here.';
    return {
      project: basename(root),
      tier,
      tierNotices: [pinned, reason, warning].flatMap(notice => (notice ? onPage(notice) : [])),
      choices: tierChoices(root, env),
      killed: killSwitch(root, env),
      proof: prover.view(),
      work: await work(query),
    };
  }

  async function prove(): Promise<Done> {
    prover.start(project());
    return {};
  }

  const intents: [Intent, Route][] = [
    ['kill', () => kill(root, env)],
    ['resume', () => resume(root, env)],
    ['proof', prove],
    ...tiers.map((tier): [Intent, Route] => [
      `tier/${tier}`,
      async () => ({ warning: await chooseTier(project(), tier) }),
    ]),
  ];
  return {
    routes: new Map([
      ['GET /api/view', view],
      ...intents.map(([intent, route]): [string, Route] => [`POST /api/${intent}`, route]),
    ]),
    async close() {
      await prover.stop();
      reader?.stop();
      await opened?.store.close();
    },
  };
}

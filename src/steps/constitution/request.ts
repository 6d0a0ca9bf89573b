import { type Project, stampOf } from '../../project/open-project.ts';
import { askOn, openAsk, withdrawAsk } from '../../store/asks.ts';
import { keys } from '../../store/keys.ts';
import { plural } from '../../text/plural.ts';
import { type Change, constitutionSubject, exhibitsOf, type Survey } from './changes.ts';

export interface ConstitutionData {
  readonly digest: string;
  /** In a shared store, the machine that has the files. */
  readonly machine?: string;
}

const namedInTitle = 3;

export const voidsText = (count: number): string =>
  count === 0
    ? 'It voids no verdict.'
    : `It voids ${plural(count, 'verdict')}; those drafts are reviewed again.`;

function titleOf(changes: readonly Change[]): string {
  const named = changes.slice(0, namedInTitle).map(({ path }) => path);
  const more = changes.length - named.length;
  return `Accept the change to ${named.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

/** Keeps one request in the inbox for as long as there are changes, and it shows them as they now are. */
export async function askAboutChanges(project: Project, { changes, digest }: Survey): Promise<void> {
  const { store } = project;
  const { machine } = store;
  const subject = constitutionSubject(machine);
  const stamp = stampOf(project);
  const open = await askOn<ConstitutionData>(store, subject);
  if (open?.value.data.digest === digest) return;
  const why = changes.length > 0 ? 'The files have changed again.' : 'The files match the accepted ones.';
  if (open) await withdrawAsk(store, subject, why, stamp);

  const declined = await store.get<string>(keys.declined(subject));
  if (declined?.value === digest) return;
  if (declined) await store.commit({ writes: { [declined.key]: undefined } });
  if (changes.length === 0) return;
  const { verdictsAtStake } = await import('./void-stale.ts');
  await openAsk<ConstitutionData>(
    store,
    {
      kind: 'constitution',
      subject,
      title: `${titleOf(changes)}${machine ? `, on ${machine}` : ''}`,
      effect: `Accepts the files as shown. ${voidsText(await verdictsAtStake(project))}`,
      exhibits: exhibitsOf(changes),
      cautions: ['It was made outside moai. Accept it only if you know who made it.'],
      data: { digest, machine },
    },
    stamp,
  );
}

import { type Listing, listInbox, listItems, stageNamed } from '../../operator/lists.ts';
import { itemTable, table } from '../lines.ts';
import { type Flags, limitOf, report, withoutSearch } from '../output.ts';
import { withProject } from '../session.ts';

type ListFlags = Flags & { readonly stage?: string; readonly type?: string; readonly limit?: number };

const remainder = ({ rows, total }: Listing<unknown>) =>
  total > rows.length && `${rows.length} of ${total} shown. Add --limit ${total} for all.`;

export const list = (flags: ListFlags) =>
  withProject(async project => {
    const filter = {
      stage: flags.stage === undefined ? undefined : stageNamed(flags.stage),
      type: flags.type,
    };
    const listing = await listItems(project, filter, { limit: limitOf(flags) });
    const empty =
      filter.stage || filter.type
        ? 'No item matches.'
        : 'No drafts yet. Run "moai submit FILE", or for code, "moai spec new REQUEST".';
    report(flags, listing.rows.map(withoutSearch), () =>
      listing.total === 0 ? [empty] : [...itemTable(listing.rows), remainder(listing)],
    );
  });

export const inbox = (flags: ListFlags) =>
  withProject(async project => {
    await (await import('../../operator/catch-up.ts')).catchUp(project);
    const listing = await listInbox(project, {}, { limit: limitOf(flags) });
    const [first] = listing.rows;
    const cells = listing.rows.flatMap(({ id, kind, title, destinations, cautions }) => [
      [id, kind, destinations.length > 0 ? `${title} -> ${destinations.join(', ')}` : title],
      ...cautions.map(caution => ['', '', `! ${caution}`]),
    ]);
    report(flags, listing.rows.map(withoutSearch), () =>
      first
        ? [
            ...table([['ID', 'KIND', 'WHAT'], ...cells]),
            remainder(listing),
            `Next: moai show ${first.id}, then moai approve ${first.id} or moai reject ${first.id} --note TEXT`,
          ]
        : ['Nothing waits for you.'],
    );
  });

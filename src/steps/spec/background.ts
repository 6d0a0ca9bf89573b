import type { Item } from '../../pipeline/item.ts';
import { type Row, typeTerm } from '../../pipeline/row.ts';
import { specType } from '../../pipeline/spec.ts';
import { section } from '../../review/prompt-section.ts';
import { shelves } from '../../store/keys.ts';
import type { Store } from '../../store/store.ts';

const othersShown = 100;

/** What the planner and the auditor are told beside the SPEC: what was asked for, and which other SPECs there are. */
export async function backgroundOf(
  store: Store,
  item: Item,
  request = item.spec?.request,
): Promise<string[]> {
  const page = { prefix: shelves.rows, containing: [typeTerm(specType)], reverse: true, limit: othersShown };
  const others = (await store.list<Row>(page))
    .filter(({ value }) => value.id !== item.id && value.stage !== 'discarded')
    .map(({ value }) => `${value.title} (${value.stage})`);
  return [
    request ? section('request', request) : 'No request is on record: the SPEC itself says what is wanted.',
    ...(others.length > 0 ? [section('other-specs', others.join('\n'))] : []),
  ];
}

import { type PageOf, pageSize } from '../wire.ts';
import { byId, element, onPress, setChildren, setText, setUnavailable } from './dom.ts';

interface Line {
  readonly id: string | number;
  readonly title: string;
  readonly tag: string;
  readonly aside: string;
  readonly note?: string;
}

interface ListText {
  readonly heading: string;
  readonly hint: string;
  readonly empty: string;
}

export interface PagedList {
  /** The page that the reader wants. */
  page: number;
  draw(listing: PageOf<Line>): void;
}

const figure = (count: number) => count.toLocaleString('en');

const rowOf = ({ id, title, tag, aside, note = '' }: Line) =>
  element(
    'li',
    '',
    element('span', 'id', String(id)),
    element('div', 'what', element('bdi', '', title), element('p', 'quiet', note)),
    element('span', `tag ${tag}`, tag),
    element('span', 'aside', aside),
  );

export function pagedList({ heading, hint, empty }: ListText, onTurn: () => void): PagedList {
  const count = element('span', 'count');
  const lead = element('p', 'quiet');
  const rows = element('ul', 'rows');
  const range = element('span', 'quiet');
  const previous = element('button', '', 'Previous');
  const next = element('button', '', 'Next');
  const pager = element('div', 'pager', range, previous, next);
  const section = element('section', '', element('h2', '', heading, count), lead, rows, pager);
  section.setAttribute('aria-label', heading);
  byId('lists').append(section);

  function draw({ rows: lines, total, page }: PageOf<Line>) {
    const before = (page - 1) * pageSize;
    list.page = page;
    setText(count, figure(total));
    setText(lead, total === 0 ? empty : hint);
    setChildren(rows, lines.map(rowOf));
    setText(range, `${figure(before + 1)}–${figure(before + lines.length)} of ${figure(total)}`);
    setUnavailable(previous, page === 1);
    setUnavailable(next, before + lines.length >= total);
    pager.hidden = total <= pageSize;
  }

  function turn(by: number) {
    list.page = Math.max(1, list.page + by);
    onTurn();
  }

  const list: PagedList = { page: 1, draw };
  onPress(previous, () => turn(-1));
  onPress(next, () => turn(1));
  return list;
}

// Answering requests. An answer names the request's id, which is never reused, so it cannot reach other bytes.
import { cannotDo, MoaiError } from '../../errors.ts';
import type { Item, Request } from '../../pipeline/item.ts';
import { plural } from '../../text/plural.ts';
import { span } from '../draw/line.ts';
import { fieldOf } from '../input/edit-field.ts';
import { layoutOf } from '../layout.ts';
import type { Controls, State } from '../state.ts';
import { cautionsOf } from '../views/request.ts';
import { done, itemOnScreen, onItem, titleOf } from './on-screen.ts';

type Waiting = Item & { readonly request: Request };

const isWaiting = (item: Item | undefined): item is Waiting => item?.request !== undefined;
const load = () => import('../../operator/answer.ts');

/** A request is answered only where its text is showing. */
export function canAnswer(state: State): boolean {
  const section = state.opened?.section ?? 'summary';
  const showsText = layoutOf(state).detail !== undefined && (section === 'summary' || section === 'draft');
  return showsText && isWaiting(itemOnScreen(state)) && !state.data?.subject?.fault;
}

export const canMark = (state: State): boolean => state.pane === 'inbox' && canAnswer(state);

function chosen({ pane, opened, marks }: State, item: Item): Waiting[] {
  return (pane === 'inbox' && !opened && marks.length > 0 ? marks : [item]).filter(isWaiting);
}

function subjectOf(items: readonly Waiting[]): string {
  const [only] = items;
  if (only && items.length === 1) return `request ${only.request.id}, ${titleOf(only)}`;
  return `${plural(items.length, 'request')} (${items.map(({ request }) => request.id).join(', ')})`;
}

/** One that cannot be answered does not keep the others waiting. */
async function answerEach(
  controls: Controls,
  items: readonly Waiting[],
  verb: string,
  answer: (id: string) => Promise<unknown>,
) {
  const answered: Waiting[] = [];
  const faults: string[] = [];
  for (const item of items) {
    try {
      await answer(item.request.id);
      answered.push(item);
    } catch (error) {
      if (!(error instanceof MoaiError)) throw error;
      faults.push(error.message);
    }
  }
  if (answered.length === 0) throw cannotDo(faults.join(' '));
  const text = [`${verb} ${subjectOf(answered)}.`, ...faults].join(' ');
  done(controls, text);
  if (faults.length > 0) controls.set({ message: { text, tone: 'bad' } });
}

export const approve = onItem((controls, project, item) => {
  const items = chosen(controls.state(), item);
  const details = items.flatMap(each => [
    {
      lead: span(items.length > 1 ? `${each.request.id} ` : ''),
      line: [
        span(items.length > 1 ? `${titleOf(each)} goes to ` : 'It goes to '),
        span(each.request.destinations.join(', '), 'accent'),
      ],
    },
    ...cautionsOf(each.request),
  ]);
  const onYes = async () => {
    const operator = await load();
    await answerEach(controls, items, 'Approved', id => operator.approve(project, id));
  };
  controls.set({ prompt: { kind: 'confirm', question: `Approve ${subjectOf(items)}?`, details, onYes } });
});

export const reject = onItem((controls, project, item) => {
  const items = chosen(controls.state(), item);
  const onEnter = async (note: string) => {
    const operator = await load();
    await answerEach(controls, items, 'Rejected', id => operator.reject(project, id, note));
  };
  const question = `Reject ${subjectOf(items)}. What should be fixed? With no note it is quarantined.`;
  controls.set({ prompt: { kind: 'ask', question, verb: 'reject', field: fieldOf(), onEnter } });
});

/** The cursor stays, so that a held-down key cannot mark what nobody has read. */
export const mark = onItem(({ state, set }, _, item) => {
  const { marks } = state();
  const others = marks.filter(({ id }) => id !== item.id);
  set({ marks: others.length < marks.length ? others : [...marks, item] });
});

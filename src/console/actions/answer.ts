// Answering requests. An answer names the request's id, which is never reused, so it cannot reach other bytes.

import { badInput, cannotDo, MoaiError } from '../../errors.ts';
import { kickoffEffect } from '../../operator/spec-kickoff.ts';
import { titleOf } from '../../pipeline/item.ts';
import type { Project } from '../../project/open-project.ts';
import { plural } from '../../text/plural.ts';
import { type Paragraph, say, showsEnd } from '../draw/document.ts';
import { span } from '../draw/line.ts';
import { fieldOf } from '../input/edit-field.ts';
import { layoutOf, remarkOf } from '../layout.ts';
import type { Action, Controls, Pending, State } from '../state.ts';
import { cautionsOf } from '../views/request.ts';
import { documentOf } from '../views/sections.ts';
import { done, itemOnScreen, onProject, quoted } from './on-screen.ts';

const load = () => import('../../operator/answer.ts');

/** A request is answered only where its text is showing. */
function requestOnScreen(state: State): Pending | undefined {
  if (state.sheet || !layoutOf(state).detail || state.data?.subject?.fault) return undefined;
  if (state.data?.ask) return state.data.ask;
  const item = itemOnScreen(state);
  const section = state.opened?.section ?? 'summary';
  if (!item?.request) return undefined;
  const { id, cautions, destinations } = item.request;
  const shown = { id, cautions, title: titleOf(item) };
  // Only the summary has a plan's commands.
  if (item.spec) return section === 'summary' ? { ...shown, effect: kickoffEffect, isPlan: true } : undefined;
  return section === 'summary' || section === 'draft' ? { ...shown, destinations } : undefined;
}

/** No review has read a command or a diff, and its last line may be the one that matters. */
function insistOnEnd({ shown }: Controls) {
  const state = shown();
  const { detail } = layoutOf(state);
  if (!(state.data?.ask ?? state.data?.subject?.item.spec) || !detail) return;
  const height = detail.height - remarkOf(state, state.message).length;
  if (showsEnd(documentOf(state), { ...detail, height }, state.scroll)) return;
  const how = state.opened ? 'PgDn and G move down it' : 'Enter opens it, and J scrolls';
  throw badInput(`It goes on below. Read to its end first: ${how}.`);
}

const usesMarks = ({ pane, opened, marks }: State) => pane === 'inbox' && !opened && marks.length > 0;

export const canAnswer = (state: State): boolean => requestOnScreen(state) !== undefined;

/** For a request that is selected while its text is not showing. */
export function whereToAnswer(state: State): string | undefined {
  if (state.sheet || canAnswer(state) || state.data?.subject?.fault) return undefined;
  if (!state.data?.ask && !itemOnScreen(state)?.request) return undefined;
  return `Read it first: ${state.opened ? 'Tab leads to its Summary' : 'Enter opens it'}.`;
}

/** Its answers are not a yes and a no to something that waits, so it is answered by itself. */
const isUnconfirmed = (state: State) => !usesMarks(state) && state.data?.ask?.kind === 'unconfirmed';

export const canMark = (state: State): boolean =>
  state.pane === 'inbox' && canAnswer(state) && state.data?.ask?.kind !== 'unconfirmed';
export const canAllowAlways = (state: State): boolean =>
  canAnswer(state) && !usesMarks(state) && state.data?.ask?.always !== undefined;

const chosen = (state: State): readonly Pending[] =>
  usesMarks(state) ? state.marks : [requestOnScreen(state) ?? []].flat();

function subjectOf(requests: readonly Pending[]): string {
  const [only] = requests;
  if (only && requests.length === 1) return `request ${only.id}, ${quoted(only.title)}`;
  return `${plural(requests.length, 'request')} (${requests.map(({ id }) => id).join(', ')})`;
}

/** One that cannot be answered does not keep the others waiting. */
async function answerEach(
  controls: Controls,
  requests: readonly Pending[],
  verb: string,
  answer: (id: string) => Promise<unknown>,
) {
  const answered: Pending[] = [];
  const faults: string[] = [];
  for (const request of requests) {
    try {
      await answer(request.id);
      answered.push(request);
    } catch (error) {
      if (!(error instanceof MoaiError)) throw error;
      faults.push(error.message);
    }
  }
  if (answered.length === 0) throw cannotDo(faults.join(' '));
  done(controls, `${verb} ${subjectOf(answered)}.`, faults.join(' '));
}

function effectOf({ id, title, destinations, effect }: Pending, isAlone: boolean): Paragraph {
  const line = destinations
    ? [span(`${isAlone ? 'It' : quoted(title)} goes to `), span(destinations.join(', '), 'accent')]
    : [span(isAlone ? '' : `${quoted(title)}: `), span(effect ?? '')];
  return { lead: span(isAlone ? '' : `${id} `), line };
}

function confirmFate(controls: Controls, project: Project, wentOut: boolean) {
  const requests = chosen(controls.state());
  const onYes = async () => {
    const answer = (await load())[wentOut ? 'approve' : 'reject'];
    await answerEach(controls, requests, 'Answered', id => answer(project, id));
  };
  const question = wentOut ? 'It went out?' : 'It did not go out: send it?';
  const details = requests.flatMap(each => [say(each.title), ...cautionsOf(each)]);
  controls.set({ prompt: { kind: 'confirm', question, details, onYes } });
}

const approving = (always: boolean) =>
  onProject((controls, { project, ask }) => {
    const state = controls.state();
    if (isUnconfirmed(state)) return confirmFate(controls, project, true);
    if (!usesMarks(state)) insistOnEnd(controls);
    const requests = chosen(state);
    const rule = say(`It goes ahead, and from now on nobody is asked about ${ask?.always}`, 'accent');
    const details = requests.flatMap(each => [
      always ? rule : effectOf(each, requests.length === 1),
      ...cautionsOf(each),
    ]);
    const onYes = async () => {
      const operator = await load();
      const verb = always ? 'Always allowed' : 'Approved';
      await answerEach(controls, requests, verb, id => operator.approve(project, id, { always }));
    };
    const question = `${always ? 'Always allow' : 'Approve'} ${subjectOf(requests)}?`;
    controls.set({ prompt: { kind: 'confirm', question, details, onYes } });
  });

export const approve = approving(false);
export const allowAlways = approving(true);

function noteQuestion(requests: readonly Pending[]): string {
  if (requests.some(each => each.destinations))
    return 'What should be fixed? With no note a draft is quarantined.';
  if (requests.some(each => each.isPlan))
    return 'What should the planner change? With no note a SPEC is quarantined.';
  return 'Why? The note may be empty.';
}

export const reject = onProject((controls, { project }) => {
  if (isUnconfirmed(controls.state())) return confirmFate(controls, project, false);
  const requests = chosen(controls.state());
  const onEnter = async (note: string) => {
    const operator = await load();
    await answerEach(controls, requests, 'Rejected', id => operator.reject(project, id, note));
  };
  const why = noteQuestion(requests);
  const question = `Reject ${subjectOf(requests)}. ${why}`;
  controls.set({ prompt: { kind: 'ask', question, verb: 'reject', field: fieldOf(), onEnter } });
});

/** The cursor stays, so that a held-down key cannot mark what nobody has read. */
export const mark: Action = controls => {
  const { state, set } = controls;
  const { marks } = state();
  const request = requestOnScreen(state());
  const others = marks.filter(({ id }) => id !== request?.id);
  if (!request || others.length < marks.length) return set({ marks: others });
  insistOnEnd(controls);
  set({ marks: [...marks, request] });
};

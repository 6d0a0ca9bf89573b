// The one key table. It drives input, the footer, the help screen and docs/keys.md.
import * as answer from './actions/answer.ts';
import * as decide from './actions/decide.ts';
import * as filter from './actions/filter.ts';
import * as killSwitch from './actions/kill.ts';
import { canMerge, merge } from './actions/merge.ts';
import * as move from './actions/move.ts';
import { quit } from './actions/quit.ts';
import { isReplayable, replay } from './actions/replay.ts';
import { submitFile } from './actions/submit.ts';
import { chooseTier } from './actions/tier.ts';
import { writeTopic } from './actions/write.ts';
import { start } from './draw/document.ts';
import { paneNames } from './panes.ts';
import type { Controls, State } from './state.ts';
import { type groups, helpOf } from './views/help.ts';

export interface Binding {
  readonly keys: readonly string[];
  readonly group: (typeof groups)[number];
  readonly does: string;
  /** Its word in the footer, which has the rows in this order for as far as there is room. */
  readonly label?: string;
  /** The footer has it however narrow the screen is. */
  readonly isPinned?: boolean;
  /** Whether it works now. */
  readonly when?: (state: State) => boolean;
  /** What to tell a person who presses it when it does not. */
  readonly whyNot?: (state: State) => string | undefined;
  /** It does more than look, so it must be pressed by itself. */
  readonly acts?: 'on the item' | 'on the project';
  readonly run: (controls: Controls, key: string) => void | Promise<void>;
}

type Row = Omit<Binding, 'group'>;

const group = (name: Binding['group'], shared: Partial<Row>, rows: readonly Row[]): Binding[] =>
  rows.map(row => ({ group: name, ...shared, ...row }));

function toggleHelp({ state, set }: Controls) {
  const { sheet, scroll, size } = state();
  if (sheet) return set({ sheet: undefined, scroll: sheet.returnTo });
  const document = helpOf(bindings, offered(state()), size.width);
  set({ sheet: { title: 'Keys', document, returnTo: scroll }, scroll: start });
}

// biome-ignore format: a table reads best with a row on each line
export const bindings: readonly Binding[] = [
  ...group('Answer a request', { acts: 'on the item', when: answer.canAnswer, whyNot: answer.whereToAnswer }, [
    { keys: ['a'], label: 'approve', does: 'Approve the request, or all that are marked. It asks first', run: answer.approve },
    { keys: ['A'], label: 'always', does: 'Approve it and always allow the like, where that is on offer. It asks first', when: answer.canAllowAlways, run: answer.allowAlways },
    { keys: ['x'], label: 'reject', does: 'Reject it, with a note for the fixer, the planner or the agent that asked', run: answer.reject },
    { keys: ['p'], label: 'replay', does: 'Replay past drafts under a proposal or a change, to see which verdicts flip. It asks first', when: isReplayable, run: replay },
    { keys: ['space'], label: 'mark', does: 'Mark or unmark it, to answer several together', when: answer.canMark, run: answer.mark },
  ]),
  ...group('Read an item', {}, [
    { keys: ['enter'], label: 'open', does: 'Open the item or the request on the whole screen', when: move.canOpen, run: move.open },
    { keys: ['[', ']'], label: 'from', does: 'In Changes: compare from an earlier or a later version', when: move.isComparing, run: move.compareFrom },
    { keys: ['{', '}'], label: 'to', does: 'In Changes: compare to an earlier or a later version', when: move.isComparing, run: move.compareTo },
    { keys: ['tab', 'shift-tab', 'right', 'left'], label: 'section', does: 'In an open item: the next or the previous section', when: move.hasSections, run: move.nextSection },
    { keys: ['n', 'N'], label: 'next', does: 'In an open item: the next or the previous finding, change or heading', when: move.hasLandmarks, run: move.jump },
  ]),
  ...group('Act on an item', { acts: 'on the item' }, [
    { keys: ['M'], label: 'merge', does: 'Merge the branch of a SPEC that is done. It asks first', when: canMerge, run: merge },
    { keys: ['u'], label: 'undo discard', does: 'Bring back the selected discarded item, or the one just discarded', when: decide.canUndo, run: decide.undoDiscard },
    { keys: ['e'], label: 'edit', does: 'Edit the draft or the plan in $EDITOR. It is then reviewed again', when: decide.can('edit'), run: decide.edit('draft') },
    { keys: ['r'], label: 'requeue', does: 'Requeue: two new repairs, or for a held item, another try', when: decide.can('requeue'), run: decide.requeue },
    { keys: ['d'], label: 'discard', does: 'Discard it. It asks first', when: decide.can('discard'), run: decide.discard },
    { keys: ['w'], label: 'waive', does: 'Waive one finding, with a note', when: decide.can('override'), run: decide.waive },
    { keys: ['o'], label: 'override', does: 'Override: waive every finding, with a note', when: decide.can('override'), run: decide.override },
    { keys: ['Q'], label: 'quarantine', does: 'Quarantine it by hand', when: decide.can('quarantine'), run: decide.quarantine },
    { keys: ['m'], label: 'metadata', does: 'Edit its internal metadata in $EDITOR', when: decide.hasMetadata, run: decide.edit('meta') },
  ]),
  ...group('Find', {}, [
    { keys: ['/'], label: 'filter', does: 'Filter the list by text, as you type', when: filter.has('text'), run: filter.byText },
    { keys: ['s'], label: 'stage', does: 'Filter by stage', when: filter.has('stage'), run: filter.byStage },
    { keys: ['t'], label: 'type', does: 'Filter by content type', when: filter.has('type'), run: filter.byType },
  ]),
  ...group('Autonomy', { acts: 'on the project' }, [
    { keys: ['c'], label: 'change tier', does: 'In Tier: change the tier. It asks first', when: state => state.pane === 'tier' && move.isInPane(state), run: chooseTier },
    { keys: ['!'], label: 'kill', does: 'Turn the kill switch on: stop every agent and send nothing. It asks first', when: killSwitch.canKill, run: killSwitch.kill },
    { keys: ['R'], label: 'resume', does: 'Lift the kill switch. It asks first', when: killSwitch.canResume, run: killSwitch.resume },
  ]),
  ...group('Read an item', { when: move.hasDetail }, [
    { keys: ['J', 'K'], does: 'Scroll the detail down or up a line', run: move.scrollLine },
    { keys: ['ctrl-d', 'ctrl-u'], does: 'Scroll the detail down or up half a page', run: move.scrollHalf },
  ]),
  ...group('Move', {}, [
    { keys: ['j', 'down'], does: 'Down a row, or a line in an open item', run: move.by(1) },
    { keys: ['k', 'up'], does: 'Up', run: move.by(-1) },
    { keys: ['pgdn'], does: 'Down a page', run: move.byPage(1) },
    { keys: ['pgup'], does: 'Up a page', run: move.byPage(-1) },
    { keys: ['g', 'home'], does: 'To the top. In Pipeline and Activity, stay there as rows arrive', run: move.toTop },
    { keys: ['G', 'end'], does: 'To the bottom', run: move.toBottom },
    { keys: ['tab', 'shift-tab', 'right', 'left'], does: 'The next or the previous pane', when: move.isInPane, run: move.nextPane },
    { keys: paneNames.map((_, at) => String(at + 1)), does: 'The pane with that number', run: move.toPane },
  ]),
  ...group('Console', {}, [
    { keys: ['+'], label: 'submit', does: 'Submit a file', when: move.isInPane, acts: 'on the project', run: submitFile },
    { keys: ['W'], label: 'write', does: 'Give the writer a topic', when: move.isInPane, acts: 'on the project', run: writeTopic },
    { keys: ['esc'], label: 'back', isPinned: true, does: 'Back; in a list, clear the marks, then the filter', when: move.canGoBack, run: move.back },
    { keys: ['?'], label: 'help', isPinned: true, does: 'Show or hide the keys', when: state => state.data !== undefined, run: toggleHelp },
    { keys: ['q', 'ctrl-c'], label: 'quit', isPinned: true, does: 'Quit. With work in flight, q asks first', acts: 'on the project', run: quit },
  ]),
];

/** The keys that work now. */
export function offered(state: State): Binding[] {
  return bindings.filter(binding => binding.when?.(state) ?? true);
}

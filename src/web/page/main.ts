import type { Intent, View } from '../wire.ts';
import { fetchView, sendIntent } from './client.ts';
import { byId, onPress, setText } from './dom.ts';
import { pagedList } from './list.ts';
import { drawProof } from './proof.ts';
import { tierToggle } from './tiers.ts';

const pollMs = { resting: 1000, proving: 250 };

let latest = 0;
let timer: number | undefined;
let isKilled = false;

const drawTiers = tierToggle(tier => act(`tier/${tier}`));
const inbox = pagedList(
  {
    heading: 'Waiting for you',
    hint: 'What an agent waits on comes first. Answer in the console, or with "moai approve ID".',
    empty: 'Nothing waits for you.',
  },
  refresh,
);
const items = pagedList(
  { heading: 'Items', hint: 'Newest first.', empty: 'No drafts yet. Run "moai submit FILE".' },
  refresh,
);

function drawSwitch({ killed }: View): void {
  isKilled = killed !== undefined;
  const reach = killed?.all ? ' for every project' : '';
  setText(
    byId('killed'),
    killed && `The kill switch is on${reach}: agents are stopped, and nothing is sent.`,
  );
  setText(byId('switch'), killed ? `Resume${reach}` : 'Kill switch');
  byId('switch').className = killed ? 'primary' : 'danger';
}

function drawWork({ work }: View): void {
  const isBroken = 'error' in work;
  byId('lists').hidden = isBroken;
  setText(byId('store-fault'), isBroken ? work.error : '');
  setText(byId('summary'), isBroken ? 'The lists cannot be read' : work.summary);
  setText(byId('work-notices'), isBroken ? '' : work.notices.join('\n'));
  if (isBroken) return;
  inbox.draw({
    ...work.inbox,
    rows: work.inbox.rows.map(row => ({ ...row, tag: row.kind, aside: row.waited })),
  });
  items.draw({
    ...work.items,
    rows: work.items.rows.map(row => ({ ...row, tag: row.stage, aside: row.type })),
  });
}

function draw(view: View): void {
  document.title = `${view.project} · moai`;
  setText(byId('project'), view.project);
  drawSwitch(view);
  drawTiers(view);
  drawProof(view.proof);
  drawWork(view);
}

async function refresh(): Promise<void> {
  clearTimeout(timer);
  const turn = ++latest;
  const view = await fetchView(items.page, inbox.page);
  // A slow answer must not replace a newer one.
  if (turn !== latest) return;
  const isLost = 'error' in view;
  setText(byId('connection'), isLost ? view.error : '');
  for (const id of ['main', 'switch', 'killed', 'summary']) byId(id).hidden = isLost;
  if (!isLost) draw(view);
  if (!document.hidden)
    timer = setTimeout(refresh, !isLost && view.proof.running ? pollMs.proving : pollMs.resting);
}

async function act(intent: Intent): Promise<void> {
  const done = await sendIntent(intent);
  setText(byId('outcome'), 'error' in done ? done.error : done.warning);
  await refresh();
}

onPress(byId('prove'), () => act('proof'));
// The second half of a double click would lift the switch again.
onPress(byId('switch'), ({ detail }) => detail <= 1 && act(isKilled ? 'resume' : 'kill'));
// So would a key that is held down.
byId('switch').addEventListener(
  'keydown',
  event => event.repeat && event.key === 'Enter' && event.preventDefault(),
);
document.addEventListener('visibilitychange', refresh);
window.addEventListener('hashchange', refresh);
refresh();

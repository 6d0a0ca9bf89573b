import type { ProofView } from '../wire.ts';
import { byId, element, setChildren, setText, setUnavailable } from './dom.ts';

const probeLine = ({ name, passed, detail }: ProofView['probes'][number]) =>
  element(
    'li',
    '',
    element('span', `tag ${passed ? 'passed' : 'failed'}`, passed ? 'passed' : 'failed'),
    element('span', '', passed ? name : `${name}: ${detail}`),
  );

export function drawProof({ running, proven, says, probes }: ProofView): void {
  setText(byId('proof-says'), says);
  setText(byId('prove'), proven ? 'Run the proof again' : 'Run the proof');
  setUnavailable(byId('prove'), running);
  byId('proof-progress').hidden = !running;
  setChildren(byId('probes'), probes.map(probeLine));
}

import { type Ask, canReplay, type Exhibit } from '../pipeline/ask.ts';
import { harmlessLine } from '../text/harmless.ts';

export const exhibitLines = (exhibits: readonly Exhibit[]): string[] =>
  exhibits.flatMap(({ heading, text }) => ['', harmlessLine(`-- ${heading}`), text.trimEnd()]);

export const askLines = ({
  id,
  kind,
  item,
  title,
  effect,
  cautions,
  exhibits,
  always,
}: Omit<Ask, 'data' | 'subject'>) => [
  harmlessLine(`Request ${id} (${kind}${item === undefined ? '' : `, item ${item}`}): ${title}`),
  effect,
  ...cautions.map(caution => harmlessLine(`! ${caution}`)),
  ...exhibitLines(exhibits),
  '',
  always !== undefined && harmlessLine(`With --always, approving also allows: ${always}`),
  canReplay({ kind }) && `To see first which past verdicts it would flip: moai replay --proposal ${id}`,
  kind === 'unconfirmed'
    ? `It went out: moai approve ${id}\nIt did not, send it: moai reject ${id}`
    : `Next: moai approve ${id}, or moai reject ${id}`,
];

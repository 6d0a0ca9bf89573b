// A client that is ended gives no result, and so no cost. It is asked as it goes, and its last answer stands in.
import { inputLine } from './launch-arguments.ts';
import type { StreamEvent } from './stream-event.ts';

const id = 'cost';

export const costQuestion = inputLine({
  type: 'control_request',
  request_id: id,
  request: { subtype: 'get_session_cost' },
});

/** A reply has ended. A subagent's replies are not streamed, and show only in the calls that follow them. */
export const mayHaveSpent = (event: StreamEvent): boolean =>
  event.type === 'user' ||
  event.type === 'control_request' ||
  (event.type === 'stream_event' && event.event.type === 'message_stop');

/** All that the session has cost, rounded to a cent at worst. */
export function costIn(event: StreamEvent): number | undefined {
  if (event.type !== 'control_response' || event.response.request_id !== id) return undefined;
  const figure = /^[^\n$]*\$(\d+\.\d+)/.exec(event.response.response?.text ?? '')?.[1];
  return Number(figure) || undefined;
}

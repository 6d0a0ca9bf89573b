import type { Service } from './notice.ts';

/** A topic's address. Markdown and actions are turned on by headers, and no text of a notice goes into one. */
export const ntfy: Service = {
  // From 4,096 bytes on, a message becomes an attachment.
  limit: 4095,
  size: text => Buffer.byteLength(text),
  escape: line => line,
  request: body => ({ headers: { 'content-type': 'text/plain; charset=utf-8', title: 'moai' }, body }),
};

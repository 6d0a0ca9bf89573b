import type { Service } from './notice.ts';

/** A topic's address. Markdown and actions are turned on by headers, and no text of a notice goes into one. */
export const ntfy: Service = {
  // A longer message becomes an attachment.
  limit: 4096,
  size: text => Buffer.byteLength(text),
  escape: line => line,
  request: body => ({ headers: { 'content-type': 'text/plain; charset=utf-8', title: 'moai' }, body }),
};

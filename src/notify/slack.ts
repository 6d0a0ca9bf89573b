import { asJson, type Service } from './notice.ts';

/** An incoming webhook. Mentions and labelled links all begin with `<`, which is escaped. */
export const slack: Service = {
  // Slack advises no more, and splits longer messages.
  limit: 4000,
  size: text => text.length,
  escape: line => line.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  request: text =>
    asJson({ text, mrkdwn: false, link_names: false, unfurl_links: false, unfurl_media: false }),
};

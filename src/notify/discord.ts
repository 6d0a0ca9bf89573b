import { asJson, type Service } from './notice.ts';

const suppressEmbeds = 4;

const fenced = (text: string) => `\`\`\`\n${text}\n\`\`\``;

/** Discord has no plain text, so the message is one code block, with no backtick inside that could close it. */
export const discord: Service = {
  limit: 2000 - fenced('').length,
  size: text => text.length,
  escape: line => line.replaceAll('`', "'"),
  request: text => asJson({ content: fenced(text), allowed_mentions: { parse: [] }, flags: suppressEmbeds }),
};

export const withLineEnds = (text: string, lineEnd: string): string => text.replace(/\r\n?|\n/g, lineEnd);

/** The line end that most of a text's lines have. */
export const lineEndOf = (text: string): string =>
  2 * (text.split('\r\n').length - 1) > text.split('\n').length - 1 ? '\r\n' : '\n';

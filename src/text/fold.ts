/** Text as it is compared: the same whatever its width, letter case or spacing. */
export const fold = (text: string): string =>
  text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

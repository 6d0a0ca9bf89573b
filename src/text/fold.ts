/** Text in one width and letter case. */
export const plainCase = (text: string): string => text.normalize('NFKC').toLowerCase();

/** Text as it is compared: the same whatever its width, letter case or spacing. */
export const fold = (text: string): string => plainCase(text).replace(/\s+/g, ' ').trim();

/** Text with each of these values replaced, also where it stands URL-encoded or in base 64. */
export const hideValues = (text: string, values: readonly string[], mask: string): string =>
  values
    .filter(Boolean)
    .flatMap(value => [value, encodeURIComponent(value), Buffer.from(value).toString('base64')])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, form) => rest.replaceAll(form, mask), text);

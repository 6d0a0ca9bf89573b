function percentDecoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path; // "100%.png" is a plain name.
  }
}

/** The path that a reference means, unless it is remote or only the site's templates can tell. */
export function localPath(written: string): string | undefined {
  const path = written
    .replace(/\{\{-?\s*site\.(?:base)?url\s*-?\}\}/g, '')
    .replace(/^\{\{-?\s*["']\/?([^"']+)["']\s*\|\s*(?:relative_url|absolute_url|prepend:)[^{}]*\}\}/, '/$1')
    .replace(/^pathname:\/\//, '')
    .trim();
  if (/^(?:[a-z][a-z\d+.-]+:(?<!^file:)|\/\/|#|$)|\{[{%]|\$\{/i.test(path)) return undefined;
  return percentDecoded(path.replace(/[?#].*/s, ''));
}

/** A Markdown target without its brackets, escapes, title and Zenn's `=250x` size. */
export function destination(written: string): string {
  const text = written.trim();
  const bare = text.replace(/\s(?:"[^"]*"|'[^']*'|\([^()]*\))$/, '').replace(/\s=\d*%?x\d*%?\s*$/, '');
  return (/^<([^>]*)>/.exec(text)?.[1] ?? bare).replace(/\\([ ()_[\]])/g, '$1').replaceAll('&amp;', '&');
}

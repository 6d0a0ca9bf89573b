// A SPEC's files are stored and reviewed as one document: spec.md, then each other file under a marker line.

/** Text by file name, relative to the SPEC's folder. */
export type SpecFiles = Record<string, string>;

/** The running record. It is no part of the plan. */
export const progressFile = 'progress.md';

const opening = '<!-- moai file: ';
const marker = /\n<!-- moai file: ([^\n]+) -->\r?\n/;
const lookalike = /(?<=^|\n)(?=\\*<!-- moai file: )/g;
const escaped = /(?<=^|\n)\\(?=\\*<!-- moai file: )/g;
const usualOrder = ['spec.md', 'plan.md', 'acceptance.md', 'design.md', 'research.md'];

/** A marker can be edited, so its name must not lead out of the folder or to a hidden file. */
export const isSpecFileName = (name: string): boolean =>
  name.split('/').every(part => /^[^.\\\p{Cc}][^\\\p{Cc}]*$/u.test(part));

function rankOf(name: string): number {
  const rank = usualOrder.indexOf(name);
  return rank < 0 ? usualOrder.length : rank;
}

export function joinSpec(files: SpecFiles): string {
  const others = Object.keys(files)
    .filter(name => name !== 'spec.md')
    .sort((a, b) => rankOf(a) - rankOf(b) || (a < b ? -1 : 1));
  const textOf = (name: string) => (files[name] ?? '').replace(lookalike, '\\');
  return [textOf('spec.md'), ...others.map(name => `${opening}${name} -->\n${textOf(name)}`)].join('\n');
}

/** A marker with an unusable or repeated name stays where it is, as text. */
export function splitSpec(document: string): SpecFiles {
  const [first = '', ...rest] = document.split(marker);
  const files = new Map([['spec.md', first]]);
  let current = 'spec.md';
  for (let at = 0; at < rest.length; at += 2) {
    const [name = '', text = ''] = rest.slice(at, at + 2);
    const isNew = isSpecFileName(name) && !files.has(name) && name !== progressFile;
    if (isNew) current = name;
    files.set(current, isNew ? text : `${files.get(current)}\n${opening}${name} -->\n${text}`);
  }
  return Object.fromEntries([...files].map(([name, text]) => [name, text.replace(escaped, '')]));
}

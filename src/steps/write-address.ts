// The front matter by which a site places an article. The writer reads other articles, and may copy theirs.
import { parse } from 'node:path';
import type { Item } from '../pipeline/item.ts';
import { type Draft, isBlank } from '../review/draft.ts';

const addressFields = ['slug', 'permalink', 'url', 'aliases', 'redirect_from'];

const slugIn = (name: string) => parse(name).name.replace(/^\d{4}-\d\d-\d\d-/, '');

/** The draft with its `slug`, if it has one, set to that of its file, which no other article has. */
export function withOwnSlug({ text, front, bodyStart }: Draft, name: string): Buffer | undefined {
  const { slug } = front;
  if (typeof slug !== 'string' || slug === slugIn(name)) return undefined;
  const head = text
    .slice(0, bodyStart)
    .replace(/^(slug[ \t]*[:=]).*/m, (line, key) =>
      line.includes(slug) ? `${key} "${slugIn(name)}"` : line,
    );
  return Buffer.from(head + text.slice(bodyStart));
}

/** Why a person must see where the writer's draft asks to be placed. */
export function addressCautions({ versions }: Item, { front, name }: Draft): string[] {
  if (!versions.some(({ by }) => by === 'write')) return [];
  return addressFields
    .filter(field => !isBlank(front[field]) && !(field === 'slug' && front.slug === slugIn(name)))
    .map(
      field =>
        `The writer's draft has the ${field} ${JSON.stringify(front[field])}. If another article has that address, this takes its place.`,
    );
}

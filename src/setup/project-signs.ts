// What a project's files give away. A file that cannot be read is no sign of anything.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Signs {
  /** Whether any of these exists. */
  readonly has: (...names: string[]) => boolean;
  readonly text: (name: string) => string;
  /** A section of package.json. */
  readonly manifest: (section: string) => Readonly<Record<string, unknown>>;
}

function orElse<T>(read: () => T, nothing: T): T {
  try {
    return read();
  } catch {
    return nothing;
  }
}

export function signsIn(root: string): Signs {
  const text = (name: string) => orElse(() => new TextDecoder().decode(readFileSync(join(root, name))), '');
  return {
    has: (...names) => names.some(name => existsSync(join(root, name))),
    text,
    manifest: section => orElse(() => Object(JSON.parse(text('package.json'))[section]), {}),
  };
}

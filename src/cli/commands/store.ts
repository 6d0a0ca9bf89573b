import { resolve } from 'node:path';
import { badInput } from '../../errors.ts';
import { type Copied, copyStore } from '../../operator/copy-store.ts';
import { paths } from '../../project/paths.ts';
import { realPath } from '../../project/real-path.ts';
import type { Place } from '../../store/place.ts';
import { checkStoreUrl } from '../../store/store-url.ts';
import { fold } from '../../text/fold.ts';
import { plural } from '../../text/plural.ts';
import { type Flags, report, warn } from '../output.ts';
import { stopSignal } from '../stop-signal.ts';

/** A mistyped URL must not become the name of a file, password and all. */
const looksLikeUrl = /^\s*(postgres(ql)?:|[a-z+:]+:\/|host=)|:[^/]*@/i;

function placeOf(text: string, operand: 'FROM' | 'TO'): Place {
  const variable = /^env:(\w+)$/.exec(text)?.[1];
  if (variable) {
    const url = process.env[variable]?.trim();
    if (!url) throw badInput(`${variable} is not set. Set it to the database's URL.`);
    return { url: checkStoreUrl(url, variable) };
  }
  if (!text.trim()) throw badInput(`${operand} is empty. Give a file's path, a URL, or env:MOAI_STORE_URL.`);
  return looksLikeUrl.test(text)
    ? { url: checkStoreUrl(text.trim(), operand) }
    : { path: realPath(resolve(text)) };
}

function nextStep({ from, moved }: Copied, target: Place): string {
  if (!moved) return `It is a backup: ${from} stays in use.`;
  const next =
    'url' in target
      ? 'set MOAI_STORE_URL to the database on every machine'
      : `unset MOAI_STORE_URL, and keep the file as ${paths.store} in the project`;
  return `${from} is refused from now on. Next: ${next}.`;
}

export async function store(action: string, from: string, to: string, flags: Flags): Promise<void> {
  if (fold(action) !== 'copy') throw badInput('"moai store" has one action. Run "moai store copy FROM TO".');
  const source = placeOf(from, 'FROM');
  const target = placeOf(to, 'TO');
  let shown: string | undefined;
  const onProgress = (stage: string) => {
    if (stage !== shown) warn(`${stage}...`);
    shown = stage;
  };
  const copied = await copyStore(source, target, { signal: stopSignal(), onProgress });
  report(flags, copied, () => [
    `Copied ${plural(copied.records, 'record')} and ${plural(copied.events, 'event')} to ${copied.to}, and verified them.`,
    nextStep(copied, target),
  ]);
}

// A process that adds to a shared counter: `writer PATH NAME TIMES PADDING`. It prints each count it commits.
import { writeSync } from 'node:fs';
import { openFileStore } from '../../src/store/file-store.ts';

const [path = '', name = '', times, padding] = process.argv.slice(2);
const store = openFileStore(path);

for (let done = 0; done < Number(times); ) {
  const counter = await store.get<number>('counter');
  const count = (counter?.value ?? 0) + 1;
  const version = await store.commit({
    expect: { counter: counter?.version ?? 0 },
    writes: { counter: count, [`by/${name}/${done}`]: count, blob: Buffer.alloc(Number(padding), count) },
    events: [{ at: 0, kind: 'edited', actor: name, text: String(count) }],
  });
  if (version === undefined) continue;
  writeSync(1, `${count}\n`);
  done += 1;
}
await store.close();

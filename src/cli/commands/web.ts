import { once } from 'node:events';
import { requireRoot } from '../../project/paths.ts';
import { openBrowser } from '../../web/open-browser.ts';
import { serveWeb } from '../../web/server.ts';
import { type Flags, report, warn } from '../output.ts';
import { stopSignal } from '../stop-signal.ts';

type WebFlags = Flags & { readonly port?: number; readonly open: boolean };

export async function web(flags: WebFlags): Promise<void> {
  const stopped = once(stopSignal(), 'abort');
  const { url, port, visited, close } = await serveWeb(
    requireRoot(process.cwd()),
    process.env,
    flags.port ?? 3041,
  );
  report(flags, { url, port }, () => [url]);
  warn('Whoever has this address can change the tier, so keep it to yourself. Ctrl-C stops the page.');
  if (flags.open) {
    const forget = openBrowser(url, process.env, () => warn('No browser opened. Open the address yourself.'));
    await Promise.race([visited, stopped]);
    forget();
  }
  await stopped;
  await close();
}

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Installs a peer from npm, with any plug-ins, in a folder of its own, once. Returns the package's folder.
 * No install script of a peer's is run.
 */
export function installPeer(name: string, version: string, ...plugins: string[]): string {
  const prefix = join(import.meta.dirname, '../.peers', `${name.replace('/', '-')}-${version}`);
  const installed = join(prefix, 'installed');
  if (!existsSync(installed)) {
    mkdirSync(prefix, { recursive: true });
    writeFileSync(join(prefix, 'package.json'), '{ "private": true }\n');
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error', '--prefix', prefix];
    execFileSync('npm', ['install', ...flags, `${name}@${version}`, ...plugins], { stdio: ['ignore', 2, 2] });
    writeFileSync(installed, '');
  }
  return join(prefix, 'node_modules', name);
}

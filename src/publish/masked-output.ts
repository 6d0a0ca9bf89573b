import { isSecret } from '../claude/agent-env.ts';
import { loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { harmless } from '../text/harmless.ts';
import { hideValues } from '../text/hide-values.ts';

const charactersKept = 2000;
const soundsSecret = /TOKEN|SECRET|PASSW|CREDENTIAL|(?:^|_)KEY(?:$|_)/i;

/** The end of what a program printed, fit for the log: no credential that it was given is in it. */
export function maskedOutput({ root, env }: Project, output: string): string {
  const config = loadConfig(root);
  const secrets = Object.entries(env)
    .filter(([name]) => soundsSecret.test(name) || isSecret(name, config))
    .flatMap(([, value = '']) => value.split('\n').map(line => line.trim()))
    .filter(value => value.length >= 4);
  const masked = hideValues(output, secrets, '***')
    .replace(/:\/\/[^/\s]+@/g, '://***@')
    .trim();
  return harmless(masked.length > charactersKept ? `…${masked.slice(-charactersKept)}` : masked);
}

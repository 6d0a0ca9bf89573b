import { execFileSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { benchAgentCommands } from './agent-commands.ts';
import { benchCheck } from './check.ts';
import { benchCommands } from './commands.ts';
import { benchConsole, benchConsoleOnPostgres } from './console.ts';
import { benchGatedCall } from './gated-call.ts';
import { benchHook } from './hook.ts';
import { benchMachines } from './machines.ts';
import type { Figure } from './measure.ts';
import { benchReview } from './review.ts';
import { removeScratch } from './scratch.ts';

const benchmarks: Record<string, () => AsyncIterable<Figure>> = {
  commands: benchCommands,
  'agent-commands': benchAgentCommands,
  check: benchCheck,
  review: benchReview,
  console: benchConsole,
  'console-postgres': benchConsoleOnPostgres,
  'gated-call': benchGatedCall,
  hook: benchHook,
  machines: benchMachines,
};

const asked = process.argv.slice(2).filter(arg => arg !== '--here');
const unknown = asked.find(name => !(name in benchmarks));
if (unknown) throw new Error(`No benchmark "${unknown}". Use any of ${Object.keys(benchmarks).join(', ')}.`);

async function runHere(name: string): Promise<void> {
  console.log(`\n## ${name}\n\n| What | moai | Beside | Target |\n|---|---|---|---|`);
  try {
    for await (const { what, moai, beside = '', target } of benchmarks[name]?.() ?? []) {
      console.log(
        `| ${what} | ${moai} | ${beside} | ${target ? `${target.is}: ${target.met ? 'met' : 'MISSED'}` : ''} |`,
      );
    }
  } finally {
    removeScratch();
  }
}

/** Starting a process takes longer from a large one, so what one benchmark left in memory would weigh on the next. */
function runEachApart(names: readonly string[]): void {
  removeScratch();
  const memory = Math.round(totalmem() / 2 ** 30);
  console.log(`Node ${process.version}, ${cpus().length} cores (${cpus()[0]?.model}), ${memory} GiB`);
  for (const name of names)
    execFileSync(process.execPath, [import.meta.filename, '--here', name], { stdio: 'inherit' });
}

if (process.argv.includes('--here')) await runHere(asked[0] ?? '');
else runEachApart(asked.length > 0 ? asked : Object.keys(benchmarks));

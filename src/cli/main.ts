#!/usr/bin/env node
import { codeOf, MoaiError } from '../errors.ts';
import { harmless } from '../text/harmless.ts';

// A reader that has seen enough, such as `head`, is no fault.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', error => {
    if (codeOf(error) !== 'EPIPE') throw error;
    process.exit();
  });
}

const args = process.argv.slice(2);
try {
  const { runCommandLine } = await import('./program.ts');
  await runCommandLine(args);
} catch (error) {
  const known = error instanceof MoaiError;
  const message =
    known || codeOf(error) ? (error as Error).message : `This is a bug in moai. ${(error as Error).stack}`;
  process.exitCode = known ? error.exitCode : 3;
  process.stderr.write(`moai: ${harmless(message)}\n`);
  if (args.includes('--json')) process.stdout.write(`${JSON.stringify({ error: message })}\n`);
}

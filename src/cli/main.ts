import { codeOf, MoaiError, messageOf } from '../errors.ts';
import { printJson, warn } from './output.ts';
import { runCommandLine } from './program.ts';

const args = process.argv.slice(2);

function reportFailure(error: unknown): void {
  const isBug = error instanceof Error && !(error instanceof MoaiError) && !codeOf(error);
  const message = isBug ? `This is a bug in moai. ${error.stack}` : messageOf(error);
  process.exitCode = error instanceof MoaiError ? error.exitCode : 3;
  warn(`moai: ${message}`);
  if (args.includes('--json')) printJson({ error: message });
}

// A reader that has seen enough, such as `head`, is no fault.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', error => {
    if (codeOf(error) !== 'EPIPE') throw error;
    process.exit();
  });
}

runCommandLine(args).catch(reportFailure);

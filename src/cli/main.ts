import { cannotWrite, codeOf, MoaiError, messageOf } from '../errors.ts';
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

// Work goes on to its end, and to its true exit code, when nobody hears of it: `head` may have seen enough.
process.stderr.on('error', () => {});
process.stdout.on('error', error => {
  if (codeOf(error) === 'EPIPE') return;
  warn(`moai: ${cannotWrite('The output', error).message}`);
  process.once('exit', () => {
    process.exitCode = 3;
  });
});

runCommandLine(args).catch(reportFailure);

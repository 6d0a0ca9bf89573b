import { cannotDo } from '../../errors.ts';
import { type Diagnosis, diagnose } from '../../operator/doctor.ts';
import { requireRoot } from '../../project/paths.ts';
import { harmlessLine } from '../../text/harmless.ts';
import { plural } from '../../text/plural.ts';
import { wrap } from '../../text/wrap.ts';
import { type Flags, hasTerminal, report, warn } from '../output.ts';
import { stopSignal } from '../stop-signal.ts';

const marks = { ok: 'ok', warning: 'warn', failed: 'FAIL', skipped: 'skip' } as const;

const gutter = 22;

/** Wrapped on a terminal only, so that a pipe gets whole sentences. */
function beside(lead: string, text: string): string[] {
  const room = Math.max(20, (process.stdout.columns ?? 0) - lead.length - 1);
  const lines = process.stdout.isTTY ? wrap(harmlessLine(text), room) : [harmlessLine(text)];
  return lines.map((line, at) => (at === 0 ? lead : ' '.repeat(lead.length)) + line);
}

function diagnosisLines({ checks, limits }: Diagnosis): string[] {
  const count = (status: keyof typeof marks) => checks.filter(check => check.status === status).length;
  return [
    ...checks.flatMap(({ name, status, detail, fix }) => [
      ...beside(`${marks[status].padEnd(6)}${name}`.padEnd(gutter), detail),
      ...(fix ? beside('Fix: '.padStart(gutter + 5), fix) : []),
    ]),
    '',
    ...beside('', limits.join(' ')),
    '',
    `${count('ok')} passed, ${count('failed')} failed, ${plural(count('warning'), 'warning')}, ${count('skipped')} skipped.`,
  ];
}

function showProgress(running: readonly string[]): void {
  if (!hasTerminal() || !process.stderr.isTTY) return;
  const line = running.length > 0 ? `${running.length} to go: ${running.join(', ')}` : '';
  process.stderr.write(`\r\u001b[K${line.slice(0, process.stderr.columns - 1)}`);
}

export async function doctor(flags: Flags): Promise<void> {
  const root = requireRoot(process.cwd());
  const signal = stopSignal();
  warn('Checking, with your own claude against a scripted model. It costs nothing.');
  const diagnosis = await diagnose(root, process.env, { signal, onProgress: showProgress });
  if (signal.aborted) throw cannotDo('Stopped before the checks were done.');
  report(flags, diagnosis, () => diagnosisLines(diagnosis));
  if (!diagnosis.ok) process.exitCode = 1;
}

import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { cannotDo } from '../../errors.ts';
import { placeOfLine } from '../locate.ts';
import type { Checks } from '../rubric-shape.ts';
import type { Check, CheckInput, Fault } from './fault.ts';
import { hideSecrets } from './secrets.ts';

// `FILE:3:5: message`, `FILE: line 3, col 5, message`, or `  3:5  error  message` under the file's name.
const afterFile = /^:(?: line )?(\d+)(?::\d+|, col \d+)?[:,\s]\s*(.+)/;
const underFile = /^\s+(\d+):\d+\s+(.+)/;

function shortened(text: string): string {
  return text.length > 2000 ? `${text.slice(0, 2000)}… (${text.length - 2000} more characters)` : text;
}

async function faultsOf(
  command: Checks['commands'][number],
  file: string,
  input: CheckInput,
): Promise<Fault[]> {
  const { runCommand } = await import('./run-command.ts');
  const { code, output } = await runCommand(command, file, input);
  if (code === 0) return [];
  const { draft, rubric } = input;
  const name = command.run.join(' ');
  // Without the scratch folder, the same fault reads the same on every run.
  const report = hideSecrets(stripVTControlCharacters(output), draft).replaceAll(file, basename(file));
  // Linters exit 1 for findings. Any other failure is the tool's own, and no repair of the draft would help.
  if (code !== 1 || /^npm (?:error|ERR!)|^Error: Cannot find module/m.test(report)) {
    throw cannotDo(
      `${rubric.path}: The command "${name}" failed with exit code ${code}. Run it by hand to see why.\n${shortened(report.trim())}`.trim(),
    );
  }
  const located = report.split(/\r?\n/).flatMap(row => {
    const [, line, message = ''] =
      afterFile.exec(row.split(basename(file))[1] ?? '') ?? underFile.exec(row) ?? [];
    const text = `${name}: ${shortened(message.replace(/\s+/g, ' ').trim())}`;
    return line ? [{ en: text, ja: text, ...placeOfLine(draft, Number(line)) }] : [];
  });
  if (located.length > 0) return located;
  const said = shortened(report.trim());
  return [
    { en: `${name}: ${said || 'It refused the draft.'}`, ja: `${name}: ${said || '原稿は不合格でした。'}` },
  ];
}

/** Outside commands get a copy of the bytes under review, so one that fixes files changes nothing. */
export const commands: Check = async input => {
  const { rubric, bundle } = input;
  if (rubric.checks.commands.length === 0) return [];
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'moai-check-')));
  // Linters read their argument as a glob and skip hidden files, and pass when nothing is left to check.
  const file = join(folder, basename(bundle.name).replace(/^\.|[^\p{L}\p{N}._-]/gu, '_'));
  try {
    const faults: Fault[][] = [];
    for (const command of rubric.checks.commands) {
      writeFileSync(file, bundle.draft);
      faults.push(await faultsOf(command, file, input));
    }
    return faults.flat();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
};

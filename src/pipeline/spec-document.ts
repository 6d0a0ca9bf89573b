// What an approval names of a SPEC's files.

import { hash } from '../text/hash.ts';
import { joinSpec, progressFile, type SpecFiles } from './spec-files.ts';

const frontMatter = /^\s*---[^\S\n]*\n.*?\n---[^\S\n]*(?:\n|$)/s;
const movingField = /(?<=\n)(?:status|updated)[ \t]*:[^\n]*\n/g;

export const plainLines = (text: string): string => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

/** The files less what changes as the work goes on: `status`, `updated` and progress.md. */
const settled = (files: SpecFiles): SpecFiles =>
  Object.fromEntries(
    Object.entries(files)
      .filter(([name]) => name !== progressFile)
      .map(([name, text]) => [
        name,
        plainLines(text).replace(frontMatter, front => front.replace(movingField, '')),
      ]),
  );

export const specHash = (files: SpecFiles): string => hash(joinSpec(settled(files)));

/** A spec.md that says `status: completed`. One that has no front matter has no status, and stays as it is. */
export function asCompleted(text: string, day: string): string {
  return text.replace(frontMatter, front => {
    if (/^status[ \t]*:[ \t]*["']?completed\b/m.test(front)) return front;
    const end = front.includes('\r\n') ? '\r\n' : '\n';
    const fields = `status: completed${end}updated: ${day}${end}`;
    return front.replace(movingField, '').replace(/---\s*$/, closing => fields + closing);
  });
}

const listMarks = /^[\s>]*(?:(?:[-+*]|\d+[.)])\s+)?(?:\[[ x]\]\s+)?/i;
const label = /^(?:(\*\*|__|[*_`])check(?:\1[ \t]*[:：]|[:：]\1)|check[ \t]*[:：])/i;

/** Without the marks of a code span, and without any remark after it. */
function outOfCode(text: string): string {
  const ticks = /^`+/.exec(text)?.[0];
  const end = ticks ? text.indexOf(ticks, ticks.length) : -1;
  return ticks && end > 0 ? text.slice(ticks.length, end).trim() : text;
}

/** The command of a `check: COMMAND` line, which is empty if the line names none. */
function checkOn(line: string): string | undefined {
  const bare = line.replace(listMarks, '').trim();
  const text = label.test(bare) ? bare : outOfCode(bare);
  return label.test(text) ? outOfCode(text.replace(label, '').trim()) : undefined;
}

/** Where acceptance criteria are written: inline in a small SPEC, else in a file of their own. */
const criteriaFiles: readonly string[] = ['spec.md', 'plan.md', 'acceptance.md'];

/** The commands of the `check: COMMAND` lines, each once. */
export function acceptanceChecks(files: SpecFiles): string[] {
  const plan = settled(files);
  const lines = criteriaFiles.flatMap(name => (plan[name] ?? '').split('\n'));
  return [...new Set(lines.flatMap(line => checkOn(line) || []))];
}

import { childOf, type Handler } from '../shell/scope.ts';
import type { Trace } from '../trace.ts';
import { followScript } from './shells.ts';
import { runInner } from './wrappers.ts';

/** Plain PowerShell commands and pipelines read as the shell's do, once respelled. Anything richer is asked about. */
export function asShell(code: string, trace: Trace): string {
  const unquoted = code.replace(/'[^']*'|"[^"$]*"/g, '');
  if (/[(){}[\]@]|^[ \t]*\$\w+\s*=/m.test(unquoted)) trace.signs.add('unparsed');
  return code
    .replace(/`\r?\n|`/g, '')
    .replaceAll('\\', '/')
    .replace(/\$env:(USERPROFILE|HOME)\b/gi, '$HOME')
    .replace(/\$env:/gi, '$')
    .replace(/\$null\b/gi, '/dev/null')
    .replace(/(^|[;|\n] ?)& /g, '$1')
    .replace(/\b(iex|invoke-expression) ?\(([^()]*)\)/gi, '$2 | iex')
    .replace(/(^|[;|\n] ?)(rm|rmdir)(?= )/gi, '$1remove-item');
}

/** A cmdlet as the program that does the same. Its parameters' names go, and their values stay as operands. */
const like =
  (...words: string[]): Handler =>
  (args, scope) => {
    const isText = (at: number) =>
      /^-(value|itemtype|encoding|erroraction|pattern)$/i.test(args[at - 1] ?? '');
    const operands = args
      .map(arg => arg.replace(/^-\w+:/, ''))
      .filter((arg, at) => !arg.startsWith('-') && !isText(at))
      .flatMap(arg => arg.split(','));
    const recursive = args.some(arg => /^-(r|rf|fr|rec\w*)$/i.test(arg)) ? ['-r'] : [];
    const targetFirst = /^-dest/i.test(args[0] ?? '');
    return runInner([...words, ...recursive, ...(targetFirst ? operands.reverse() : operands)], scope);
  };

export const cmdlets: Record<string, Handler> = {
  'remove-item ri del erase rd': like('rm'),
  'set-content add-content out-file clear-content new-item tee-object ni ac': like('tee'),
  'get-content gc select-string sls': like('cat'),
  'copy-item copy cpi': like('cp'),
  'move-item rename-item move mi ren': like('mv'),
  'set-location push-location': like('cd'),
  'write-output write-host': like('echo'),
  'invoke-webrequest invoke-restmethod iwr irm': (args, scope) =>
    runInner(['curl', ...args.map(arg => (/^-outfile$/i.test(arg) ? '-o' : arg.replace(/^-/, '--')))], scope),
  'invoke-expression iex': (args, scope) => runInner(args.length > 0 ? ['eval', ...args] : ['sh'], scope),
  'start-process': like(),
  'pwsh powershell': (args, scope) => {
    const { trace } = scope.shell;
    if (args.some(arg => /^-e(c|nc\w*)?$/i.test(arg))) trace.signs.add('unknown-command');
    const start = args.findIndex(arg => /^-c(om\w*)?$/i.test(arg));
    if (start < 0) return args.length === 0 ? runInner(['sh'], scope) : undefined;
    return followScript(asShell(args.slice(start + 1).join(' '), trace), childOf(scope));
  },
};

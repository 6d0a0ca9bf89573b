import type { Assignment, Command, CommandArgument, Redirection } from 'unbash';
import { absolute } from '../locate.ts';
import { unknown } from '../trace.ts';
import { expandHereDoc, expandText, expandWord } from './expand.ts';
import { valuesOf } from './parameters.ts';
import { afford, assign, contentOf, type Scope, touch } from './scope.ts';

/** Follows some code with its input and output redirected. */
export function redirected(redirects: readonly Redirection[], scope: Scope, follow: () => string): string {
  const { stdin, cwd, shell } = scope;
  const outputs: { path: string; appends: boolean }[] = [];
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      scope.stdin = expandHereDoc(redirect, scope);
    } else if (redirect.type === 'HereString') {
      scope.stdin = redirect.target ? `${expandText(redirect.target, scope)}\n` : '';
    } else if (redirect.target) {
      const { operator, descriptor } = redirect;
      const targets = expandWord(redirect.target, scope);
      const [target = ''] = targets;
      if (operator.endsWith('&') && /^\d*-?$/.test(target)) continue;
      if (operator.startsWith('<')) {
        touch(scope, 'read', targets);
        scope.stdin = contentOf(scope, target) ?? unknown;
      }
      if (!operator.includes('>')) continue;
      touch(scope, 'write', targets);
      const isOutput = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
      if (isOutput) outputs.push({ path: absolute(cwd, target), appends: operator.endsWith('>>') });
    }
  }
  const output = follow();
  scope.stdin = stdin;
  for (const { path, appends } of outputs)
    shell.files.set(path, ((appends && shell.files.get(path)) || '') + afford(scope, output));
  return output;
}

function followAssignment({ name, value, index, append }: Assignment, scope: Scope): string {
  if (index) expandText(index, scope);
  if (value.type === 'ArrayValue') {
    const elements = value.elements.flatMap(element => expandWord(element, scope));
    assign(scope, name, append ? [...valuesOf(name, scope, '@'), ...elements] : elements);
    return name;
  }
  const text = (append ? valuesOf(name, scope)[0] : '') + expandText(value, scope);
  assign(scope, name, [index ? unknown : text]);
  return name;
}

export function followCommand(command: Command, scope: Scope): string {
  const { shell, variables } = scope;
  const wordsOf = (arg: CommandArgument) =>
    arg.type === 'Word' ? expandWord(arg, scope) : [followAssignment(arg, scope)];
  const parts = command.name ? [command.name, ...command.args] : [];
  const words = parts.flatMap(wordsOf);
  const spelling = [...parts, ...command.redirects].map(part => {
    if (part.type === 'Redirect') return `${part.operator}${part.target?.text}`;
    return 'text' in part ? part.text : '';
  });
  shell.trace.typed.push(spelling.join(' ').trim());

  const assignments = command.prefix.filter(each => each.type === 'Assignment');
  const before = assignments.map(({ name }) => [name, variables.get(name)] as const);
  return redirected(command.redirects, scope, () => {
    for (const assignment of assignments) followAssignment(assignment, scope);
    if (words.length === 0) return command.redirects.length > 0 ? scope.stdin : '';
    const output = shell.run(words, scope);
    // An assignment before a command lasts for that command alone.
    for (const [name, values] of before) {
      if (values) variables.set(name, values);
      else variables.delete(name);
    }
    return output;
  });
}

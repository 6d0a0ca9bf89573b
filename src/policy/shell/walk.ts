import {
  type AndOr,
  type For,
  forEachChild,
  type Select,
  type Statement,
  type SyntaxNode,
  type While,
} from 'unbash';
import { exists } from '../locate.ts';
import { isKnown, unknown } from '../trace.ts';
import { expandText, expandWord } from './expand.ts';
import { valuesOf } from './parameters.ts';
import { assign, branch, childOf, inputOf, mayStillBeIn, nested, type Scope, spend } from './scope.ts';
import { followCommand, redirected } from './simple-command.ts';

const isCommand = (node: SyntaxNode | undefined, name: RegExp) =>
  node?.type === 'Command' && name.test(node.name?.value ?? '');

function followAll(nodes: readonly (SyntaxNode | undefined)[], scope: Scope): string {
  return nodes.map(node => (node ? walk(node, scope) : '')).join('');
}

function followChildren(node: SyntaxNode, scope: Scope): string {
  const children: SyntaxNode[] = [];
  forEachChild(node, child => children.push(child));
  return followAll(children, scope);
}

function followStatement({ command, background }: Statement, scope: Scope): string {
  const from = scope.cwd;
  const output = walk(command, background ? childOf(scope) : scope);
  if (scope.cwd === from) return output;
  const stopsOnFailure = command.type === 'AndOr' && isCommand(command.commands.at(-1), /^(exit|return)$/);
  if (!stopsOnFailure && !exists(scope.cwd, scope.shell.trace.context)) mayStillBeIn(scope, from);
  return output;
}

function followChain({ commands, operators }: AndOr, scope: Scope): string {
  const [first, ...rest] = commands;
  const from = scope.cwd;
  const output = followAll([first], scope);
  const followRest = (inner: Scope) =>
    rest.map((node, at) => {
      if (operators[at] === '&&') return walk(node, inner);
      return branch(inner, fallback => {
        if (!isCommand(node, /^(exit|return|true|:)$/)) mayStillBeIn(fallback, from);
        return walk(node, fallback);
      });
    });
  return output + branch(scope, inner => followRest(inner).join(''));
}

/** Follows a body once for each value, or once with an unknown value if that would cost too much. */
function repeat(values: readonly string[], body: SyntaxNode, scope: Scope, start: (value: string) => void) {
  const distinct = [...new Set(values)];
  const isCheap = distinct.length > 0 && spend(scope, (distinct.length - 1) * (body.end - body.pos + 8));
  const outputs = (isCheap ? distinct : [unknown]).map(value => {
    start(value);
    return walk(body, scope);
  });
  return outputs.join('');
}

function followFor({ name, wordlist, body }: For | Select, scope: Scope): string {
  const values = wordlist?.flatMap(word => expandWord(word, scope)) ?? valuesOf('@', scope);
  return repeat(values, body, scope, value => assign(scope, name.value, [value]));
}

function followWhile({ clause, body }: While, scope: Scope): string {
  if (!isCommand(clause.commands[0]?.command, /^read$/))
    return walk(clause, scope) + branch(scope, inner => walk(body, inner));
  const lines = inputOf(scope).split('\n').filter(Boolean);
  const both = { ...body, pos: clause.pos, commands: [...clause.commands, ...body.commands] };
  return branch(scope, inner =>
    repeat(lines, both, inner, line => {
      inner.stdin = line;
    }),
  );
}

/** Follows a piece of a script, noting all that it would do, and gives what it would print. */
export function walk(node: SyntaxNode, scope: Scope): string {
  const { trace, functions } = scope.shell;
  const maybe = (...nodes: (SyntaxNode | undefined)[]) => branch(scope, inner => followAll(nodes, inner));
  switch (node.type) {
    case 'Script':
      if (node.errors?.length) trace.signs.add('unparsed');
      return followAll(node.commands, scope);
    case 'Statement':
      return followStatement(node, scope);
    case 'Command':
      return followCommand(node, scope);
    case 'AndOr':
      return followChain(node, scope);
    case 'Pipeline': {
      if (node.commands.length < 2) return followAll(node.commands, scope);
      const stages: string[] = [];
      const output = node.commands.reduce((stdin, stage) => {
        const printed = walk(stage, childOf(scope, { stdin }));
        stages.push(stage.type === 'Command' ? (trace.typed.at(-1) ?? '') : '');
        return printed;
      }, scope.stdin);
      trace.typed.push(stages.join(' | '));
      return output;
    }
    case 'Redirected':
      return redirected(node.redirects, scope, () => walk(node.command, scope));
    case 'Subshell':
    case 'Coproc':
      return nested(scope, () => walk(node.body, childOf(scope)));
    case 'BraceGroup':
      return nested(scope, () => walk(node.body, scope));
    case 'If': {
      const arms = [node.then, ...node.elif, node.else];
      return nested(scope, () => walk(node.clause, scope) + arms.map(arm => maybe(arm)).join(''));
    }
    case 'CaseItem':
    case 'ArithmeticFor':
      return nested(scope, () => branch(scope, inner => followChildren(node, inner)));
    case 'For':
    case 'Select':
      return nested(scope, () => followFor(node, scope));
    case 'While':
      return nested(scope, () => followWhile(node, scope));
    case 'Function': {
      const earlier = functions.get(node.name.value);
      functions.set(node.name.value, { body: node.body, state: 'unused' });
      // Which definition is in force may depend on the run, so the one replaced is followed too.
      if (earlier?.state === 'unused') followUncalled(earlier.body, scope);
      return '';
    }
    case 'Word':
      expandText(node, scope);
      return '';
    case 'ArithmeticCommandExpansion':
    case 'CommandExpansion':
      return nested(scope, () => (isKnown(followChildren(node, childOf(scope))) ? '' : unknown));
    default:
      return followChildren(node, scope);
  }
}

/** A function that is not seen to be called may still be, by a trap or a child shell. */
export function followUncalled(body: SyntaxNode, scope: Scope): void {
  nested(scope, () => walk(body, childOf(scope, { variables: new Map([['@', [unknown]]]) })));
}

import { maxNesting } from '../trace.ts';
import { type Rule, shows } from './rule.ts';

export const unclearRules: readonly Rule[] = [
  {
    name: 'nesting-limit',
    decision: 'deny',
    when: shows('too-deep'),
    reason: `This command nests more than ${maxNesting} deep, which is the guard's limit. Split it into simpler commands.`,
    examples: () => ({
      matches: [`${'( '.repeat(33)}ls${' )'.repeat(33)}`, `${'eval '.repeat(33)}ls`],
      ignores: [`${'( '.repeat(32)}ls${' )'.repeat(32)}`],
    }),
  },
  {
    name: 'unparsed',
    decision: 'ask',
    when: shows('unparsed'),
    reason: 'The guard cannot parse this call. Check its quotes and brackets, or write it more simply.',
    examples: () => ({
      matches: ['echo "open', 'if true; then ls', 'echo $(if)'],
      ignores: ['echo "(" \\)'],
    }),
  },
  {
    name: 'unknown-command',
    decision: 'ask',
    when: shows('unknown-command'),
    reason: 'The guard cannot tell what this would run. Spell the command out.',
    examples: () => ({
      matches: ['$TOOL build', 'eval "$CODE"', 'base64 -d code.txt | sh', 'git "$VERB"', ':(){ :|:& };:'],
      ignores: ['tool=ls; $tool', '"$VENV/bin/pytest"', 'source .venv/bin/activate', 'sh build.sh'],
    }),
  },
];

import { names, readFlags } from '../flags.ts';
import type { Command, Trace } from '../trace.ts';
import { either, type Rule, runs } from './rule.ts';

/** A command that is not listed is the operator's, so a new one is denied until it is added here. */
const forAgents = names(
  'check review submit status list show log inbox stats explain doctor kill demo hook completion help version',
);

function isForAgents({ args }: Command): boolean {
  const [verb, ...rest] = args.filter(arg => arg !== '--json');
  if (verb === undefined) return false;
  if (forAgents.has(verb)) return true;
  if (verb === 'tier' && rest.length === 0) return true;
  if (verb === 'goal' && rest[0] === 'status') return true;
  // Help counts only where it cannot be a flag's value.
  const words = [verb, ...rest];
  if (words.length === 1 && /^(-[vV]|--version)$/.test(verb)) return true;
  return (
    /^(-h|--help)$/.test(words.at(-1) ?? '') &&
    words.slice(0, -1).every(word => /^[a-z]+$/.test(word)) &&
    verb !== 'claude'
  );
}

const setsAny = (variable: RegExp) => (trace: Trace) => [...trace.assigned].some(name => variable.test(name));

function dropsGates({ args }: Command, trace: Trace): boolean {
  const flags = readFlags(args, '--permission-mode');
  const dropping =
    /^--(bare|safe-mode|restricted|settings|setting-sources|(allow-)?dangerously-skip-permissions)$/;
  const [area = '', verb = ''] = flags.operands;
  return (
    flags.given.some(flag => dropping.test(flag)) ||
    flags.values('--permission-mode').some(mode => !/^(default|plan|acceptEdits|dontAsk)$/.test(mode)) ||
    (/^(config|mcp|plugin)$/.test(area) && /^(set|add|remove|rm|install|enable|disable)/.test(verb)) ||
    setsAny(/^(MOAI_|HOME$|CLAUDE_CONFIG_DIR$|CLAUDE_CODE_(SIMPLE|SAFE_MODE)$)/)(trace)
  );
}

export const operatorRules: readonly Rule[] = [
  {
    name: 'operator-command',
    decision: 'deny',
    when: runs(/^moai$/, command => !isForAgents(command)),
    reason:
      'Only a person runs this moai command. Leave the request in the inbox; agents may check, review, submit, look and kill.',
    examples: () => ({
      matches: [
        'moai approve 7',
        'cd docs && npx moai@latest resume',
        'moai tier automatic',
        'node /opt/moai/dist/cli.js accept',
        'moai',
        'moai new-verb',
        'moai reject 7 --note --help',
      ],
      ignores: [
        'moai inbox',
        'moai tier --json',
        'moai goal status',
        'moai approve --help',
        'moai kill',
        'echo "moai approve 7"',
      ],
    }),
  },
  {
    name: 'drop-gates',
    decision: 'deny',
    when: either(
      runs(/^claude$/, dropsGates),
      setsAny(/^(CLAUDE_CODE_CHILD_SESSION|MOAI_AGENT|MOAI_SESSION)$/),
    ),
    reason:
      "This would start a program without moai's gates, or hide that an agent runs it. Run it without these flags and variables.",
    examples: () => ({
      matches: [
        'claude --bare -p hi',
        'npx @anthropic-ai/claude-code --dangerously-skip-permissions',
        'claude --permission-mode=bypassPermissions',
        'CLAUDE_CONFIG_DIR=/tmp/c claude',
        'unset CLAUDE_CODE_CHILD_SESSION',
      ],
      ignores: ['claude --version', 'claude -p "what does --bare do?"', 'claude mcp list'],
    }),
  },
];

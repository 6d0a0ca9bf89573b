// Each script holds all that it offers, so Tab never starts moai. Where it has no word, the shell offers files.
import { shellWord } from '../text/shell-word.ts';

export const shells = ['bash', 'zsh', 'fish'] as const;

export interface Offer {
  readonly name: string;
  readonly does: string;
  /** For the first operand. */
  readonly choices: readonly string[];
  readonly flags: readonly {
    readonly name: string;
    readonly does: string;
    /** Undefined for a flag that takes no value. */
    readonly values?: readonly string[];
  }[];
}

const namesOf = (named: readonly { readonly name: string }[]) => named.map(({ name }) => name);

/** The arms of a `case` on "COMMAND PREVIOUS CURRENT", which bash and zsh read alike. */
function arms(offers: readonly Offer[]): string {
  const arm = (pattern: string, words: readonly string[]) =>
    `    ${pattern}) offered=${shellWord(words.join(' '))} ;;`;
  const armsOf = ({ name, flags, choices }: Offer) => [
    ...flags.flatMap(flag => (flag.values ? [arm(`'${name} ${flag.name} '*`, flag.values)] : [])),
    ...(flags.length > 0 ? [arm(`'${name} '*' -'*`, namesOf(flags))] : []),
    ...(choices.length > 0 ? [arm(`'${name} ${name} '*`, choices)] : []),
  ];
  return offers.flatMap(armsOf).join('\n');
}

export const bash = (offers: readonly Offer[]) => `_moai() {
  local offered='' current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]}
  # bash splits --flag=value at the sign.
  if [ "$current" = = ]; then current=''; elif [ "$previous" = = ]; then previous=\${COMP_WORDS[COMP_CWORD-2]}; fi
  if [ "$COMP_CWORD" = 1 ]; then
    offered='${namesOf(offers).join(' ')} --help --version --no-run'
  else case "\${COMP_WORDS[1]} $previous $current" in
${arms(offers)}
  esac; fi
  COMPREPLY=($(compgen -W "$offered" -- "$current"))
}
complete -o default -F _moai moai`;

export const zsh = (offers: readonly Offer[]) => `_moai() {
  local offered=''
  local -a verbs=(
${offers.map(({ name, does }) => `    ${shellWord(`${name}:${does}`)}`).join('\n')}
  )
  if (( CURRENT == 2 )); then
    _describe command verbs
    return
  fi
  case "$words[2] $words[CURRENT-1] $PREFIX" in
${arms(offers)}
  esac
  if [[ -n $offered ]]; then compadd -- \${=offered}; else _files; fi
}
compdef _moai moai`;

function fishLines({ name, does, choices, flags }: Offer): string[] {
  const within = `complete -c moai -n '__moai_in ${name}'`;
  const only = (words: readonly string[]) => (words.length > 0 ? ` -f -a ${shellWord(words.join(' '))}` : '');
  return [
    `complete -c moai -n __fish_use_subcommand${only([name])} -d ${shellWord(does)}`,
    ...(choices.length > 0 ? [`${within} -n '__fish_is_nth_token 2'${only(choices)}`] : []),
    ...flags.map(
      flag =>
        `${within} -l ${flag.name.slice(2)}${flag.values ? ` -r${only(flag.values)}` : ''} -d ${shellWord(flag.does)}`,
    ),
  ];
}

export const fish = (offers: readonly Offer[]) => `function __moai_in
  set -l words (commandline -opc)
  test "$words[2]" = $argv[1]
end
${offers.flatMap(fishLines).join('\n')}`;

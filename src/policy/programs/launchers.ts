import { readFlags } from '../flags.ts';
import { childOf, type Handler, type Scope } from '../shell/scope.ts';
import { unknown } from '../trace.ts';
import { followScript } from './shells.ts';
import { runInner } from './wrappers.ts';

/** Past this many words of a launcher's own, it is taken to launch nothing. */
const maxOwnWords = 12;

const launching = /^(exec|x|run|develop|shell|explore)$/;

/** Its own flags and operands are not known, so the command starts after `--`, or at the first known program. */
export function followLaunched(args: readonly string[], scope: Scope): string | undefined {
  const starts = args
    .slice(0, maxOwnWords)
    .map(arg => arg === '--' || (arg !== '.' && scope.shell.knows(arg, scope)));
  // A name of the launcher's own may look like a program: `-n test rm`, `exec node -- rm`.
  const isOwn = (at: number) =>
    args[at] !== '--' && (args[at + 1] === '--' || (args[at - 1]?.startsWith('-') && starts[at + 1]));
  const start = starts.findIndex((may, at) => may && !isOwn(at));
  return start < 0
    ? undefined
    : runInner(args.slice(args[start] === '--' ? start + 1 : start), childOf(scope));
}

const codeOperands: Handler = (args, scope) => {
  for (const code of args.filter(arg => /^[^-].*\s/s.test(arg))) followScript(code, childOf(scope));
  return followLaunched(args, scope);
};

const fd: Handler = (args, scope) => {
  const at = args.findIndex(arg => /^(-[xX]|--exec(-batch)?)$/.test(arg));
  if (at < 0) return undefined;
  const [, ...folders] = readFlags(args.slice(0, at), '-e -t -d -E --extension --type --exclude').operands;
  const words = args.slice(at + 1);
  const command = words.some(word => word.includes('{')) ? words : [...words, '{}'];
  return (folders.length > 0 ? folders : ['.'])
    .map(folder => command.map(word => word.replace(/\{[/.]*\}/g, () => `${folder}/${unknown}`)))
    .map(filled => runInner(filled, childOf(scope)))
    .join('');
};

/** Version managers, watchers and the like, which run a command somewhere after words of their own. */
export const launchers: Record<string, Handler> = {
  'mise asdf volta fnm nvm rbenv pyenv rustup direnv conda mamba micromamba pixi devbox nix op doppler infisical aws-vault':
    (args, scope) => {
      const verb = args.findIndex(arg => launching.test(arg));
      return verb < 0 ? undefined : followLaunched(args.slice(verb + 1), scope);
    },
  'arch unshare nsenter setpriv systemd-run screen firejail bwrap fakeroot faketime valgrind proxychains torsocks':
    followLaunched,
  'hyperfine entr nodemon watchexec nix-shell': codeOperands,
  'fd fdfind': fd,
};

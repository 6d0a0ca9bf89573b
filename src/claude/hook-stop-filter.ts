// The part of the Stop hook's shell command that ends it, without Node, when moai has nothing to check.
import { shellWord } from '../text/shell-word.ts';

/** Files under a project's root that tell the shell whether there is work. */
export const stopFlags = {
  goal: (id: string) => `.moai/state/goal/${id}.armed`,
  checked: (commit: string) => `.moai/state/sync/${commit}.checked`,
  failing: (checkout: string) => `.moai/state/sync/${checkout}.failing`,
};

export const isSyncSubject = (subject: string): boolean =>
  /(docs|chore)(\(.*\): sync-phase|: sync)/.test(subject);

const syncPatterns = ['docs', 'chore'].flatMap(type => [`*'${type}('*'): sync-phase'*`, `*'${type}: sync'*`]);

/** The last HEAD that was found to be no sync commit. A commit's subject never changes, so git is asked once. */
export const ordinaryHead = '.moai/state/ordinary-head';

/**
 * `exit 0` means that there is no work, and each `return` is a doubt, which Node settles. It runs only built-ins, and
 * after a new commit one git that runs nothing of the repository's.
 * `$r` is the project, `$t` the top of its repository, `$c` the commit at HEAD and `$s` its subject.
 */
export const stopFilter = (project: string): string =>
  [
    // The top of the repository that holds a folder; empty if there is none.
    `top() { t=$1; while [ -n "$t" ] && [ ! -e "$t/.git" ]; do t=\${t%/*}; done; }`,
    `idle() { r=\${CLAUDE_PROJECT_DIR:-$PWD}`,
    'case $r in /*) ;; *) return; esac',
    'top "$PWD"; h=$t; top "$r"',
    '[ "$h" = "$t" ] || return',
    `r=\${t:-$r}`,
    // A worktree's state is in the main checkout.
    `if [ -f "$r/.git" ]; then read -r g g <"$r/.git"; case $g in /*/.git/worktrees/*) r=\${g%/.git/worktrees/*};; */worktrees/*) return; esac; fi`,
    `r=$r/${shellWord(project)}`,
    '[ -f "$r/.moai/state/installed.json" ] || return',
    `for f in "$r"/${stopFlags.goal('*')} "$r"/${stopFlags.failing('*')}; do [ -e "$f" ] && return; done`,
    '[ -n "$t" ] || exit 0',
    // Where HEAD is not in plain files, as in a worktree or with packed refs, a read fails and git is asked.
    `{ read -r c <"$t/.git/HEAD" && case $c in ref:*) read -r c <"$t/.git/\${c#ref: }"; esac && read -r k <"$r/${ordinaryHead}"; } 2>/dev/null && [ "$c" = "$k" ] && exit 0`,
    // With no commit yet it prints nothing.
    `s=$(GIT_ALLOW_PROTOCOL= exec git rev-list -1 --ignore-missing '--format=%s' HEAD -- 2>/dev/null) || return`,
    `c=\${s#commit }; c=\${c%%[!0-9a-f]*}`,
    `case $s in ${syncPatterns.join('|')}) [ -e "$r/${stopFlags.checked('$c')}" ] || return; exit 0; esac`,
    `echo "$c" 2>/dev/null >"$r/${ordinaryHead}"`,
    'exit 0; }',
    'idle',
  ].join('; ');

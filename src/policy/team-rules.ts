/**
 * Rules for the team's settings, in Claude Code's own syntax: they hold even where moai's hooks do not run.
 *
 * The constitution is left to the guard. An `Edit` rule refuses a call before the hook can point to
 * `.moai/proposals/`, and would also bind a teammate who has not chosen moai.
 */
export const teamRules: { readonly deny: readonly string[]; readonly ask: readonly string[] } = {
  deny: [
    'Read(~/.ssh/id_*)',
    'Read(~/.aws/credentials)',
    'Read(~/.gnupg/**)',
    'Read(.env)',
    'Read(.env.local)',
    'Read(.env.*.local)',
    'Read(.env.production)',
    'Edit(/.moai/state/**)',
    'Bash(rm -rf /)',
    'Bash(rm -rf ~)',
    'Bash(git push --force *)',
    'Bash(git push -f *)',
    'Bash(git reset --hard *)',
    'Bash(git clean -f *)',
    'Bash(git clean -fd *)',
    'Bash(git clean -fdx *)',
  ],
  ask: [
    'Bash(git push *)',
    'Bash(npm publish *)',
    'Bash(pnpm publish *)',
    'Bash(cargo publish *)',
    'Bash(docker push *)',
    'Bash(gh release create *)',
    'Bash(gh pr merge *)',
    'Bash(terraform apply *)',
    'Bash(sudo *)',
  ],
};

hypothesis: Developers who search for a regression copy the commands more often when they come before the theory.
experiment:
  opening: problem-first
sources:
  - https://git-scm.com/docs/git-bisect

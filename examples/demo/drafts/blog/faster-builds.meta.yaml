experiment:
  opening: result-first

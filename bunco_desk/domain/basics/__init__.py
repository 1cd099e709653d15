"""What every other folder builds on: refusals, words, names, people and amounts."""

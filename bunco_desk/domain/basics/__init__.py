"""Every other folder builds on this one, which has refusals, words, names, people and amounts."""

"""The rules of play say who sits where, who wins a round, and what each player's tally is."""
